package dev.crimp.benchmarks.compare;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A new gateway process with a local store, read back while it runs and again after a restart. */
record CrimpGateway(String launcher, Bucket.Uploader uploader) implements Contender {
    static final String RUNNING = "Crimp";
    private static final String RESTARTED = "Crimp, read after a restart";

    @Override
    public List<Measurement> measure(Corpus corpus, Workbench bench) throws IOException, InterruptedException {
        bench.time(bench.command(launcher, "key", "new", "key"));
        Bucket bucket = serve(bench);
        Duration in = bucket.fill(corpus, uploader);
        Duration out = bucket.readBack(corpus);
        bench.stopServers();
        long stored = bench.storedBytes();
        Duration cold = serve(bench).readBack(corpus);
        return List.of(new Measurement(RUNNING, stored, in, out), new Measurement(RESTARTED, stored, in, cold));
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
