package dev.crimp.benchmarks.compare;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * A gateway with a local store. A new process takes the corpus in and gives it out. With its code now compiled, it does the
 * same with the corpus's twin. Last, a restarted process gives the corpus out with empty caches.
 */
record CrimpGateway(String launcher, Bucket.Uploader uploader, Corpus twin) implements Contender {
    static final String NEW = "Crimp, a new process";
    static final String WARM = "Crimp, warmed up";
    private static final String RESTARTED = "Crimp, read after a restart";

    @Override
    public List<Measurement> measure(Corpus corpus, Workbench bench) throws IOException, InterruptedException {
        bench.time(bench.command(launcher, "key", "new", "key"));
        Bucket bucket = serve(bench);
        Duration in = bucket.fill(corpus, uploader);
        Duration out = bucket.readBack(corpus);
        long stored = bench.storedBytes();
        Bucket other = bucket.named("twin");
        Duration warmIn = other.fill(twin, uploader);
        Duration warmOut = other.readBack(twin);
        long twinStored = bench.storedBytes() - stored;
        bench.stopServers();
        Duration cold = serve(bench).readBack(corpus);
        return List.of(
                new Measurement(NEW, stored, in, out),
                new Measurement(WARM, twinStored, warmIn, warmOut),
                new Measurement(RESTARTED, stored, in, cold));
    }

    private Bucket serve(Workbench bench) throws IOException, InterruptedException {
        ProcessBuilder crimp = bench.command(launcher, "serve");
        crimp.environment()
                .putAll(Map.of(
                        "CRIMP_STORE", Workbench.STORE,
                        "CRIMP_DATA", "data",
                        "CRIMP_KEY_FILE", "key",
                        "CRIMP_LISTEN", "127.0.0.1:0",
                        "CRIMP_ADMIN_LISTEN", "127.0.0.1:0",
                        "CRIMP_ACCESS_KEY", Workbench.ACCESS_KEY,
                        "CRIMP_SECRET_KEY", Workbench.SECRET_KEY));
        return new Bucket(bench, bench.serve(crimp, "S3 endpoint"));
    }
}
