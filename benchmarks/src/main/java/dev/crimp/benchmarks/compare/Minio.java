package dev.crimp.benchmarks.compare;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** MinIO on one folder, compressing and encrypting every object. */
record Minio(Bucket.Uploader uploader) implements Contender {
    @Override
    public List<Measurement> measure(Corpus corpus, Workbench bench) throws IOException, InterruptedException {
        ProcessBuilder minio =
                bench.command("minio", "server", "--address", freeAddress(), "--certs-dir", "certs", Workbench.STORE);
        minio.environment()
                .putAll(Map.of(
                        "MINIO_ROOT_USER", Workbench.ACCESS_KEY,
                        "MINIO_ROOT_PASSWORD", Workbench.SECRET_KEY,
                        "MINIO_BROWSER", "off",
                        "MINIO_UPDATE", "off",
                        "MINIO_COMPRESSION_ENABLE", "on",
                        "MINIO_COMPRESSION_ALLOW_ENCRYPTION", "on",
                        "MINIO_COMPRESSION_MIME_TYPES", "*",
                        "MINIO_KMS_SECRET_KEY",
                                "benchmark:" + Base64.getEncoder().encodeToString(new byte[32]),
                        "MINIO_KMS_AUTO_ENCRYPTION", "on"));
        var bucket = new Bucket(bench, bench.serve(minio, "API:"));
        Duration in = bucket.fill(corpus, uploader);
        Duration out = bucket.readBack(corpus);
        bench.stopServers();
        return List.of(new Measurement("MinIO, compressed and encrypted", bench.storedBytes(), in, out));
    }

    private static String freeAddress() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"))) {
            return "127.0.0.1:" + socket.getLocalPort();
        }
    }
}
