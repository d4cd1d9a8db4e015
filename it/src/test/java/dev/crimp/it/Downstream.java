package dev.crimp.it;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * The real S3 server that all tests share: MinIO in Docker, or else the {@code minio} on the PATH, or else a second
 * Crimp. {@code -Dcrimp.downstream=docker|minio|crimp} picks one. It accepts the credentials of {@link Clients}.
 */
record Downstream(URI endpoint, S3Client s3) {
    private static final String IMAGE = "quay.io/minio/minio:RELEASE.2025-09-07T16-13-09Z";
    private static final Map<String, String> MINIO_SETTINGS = Map.of(
            "MINIO_ROOT_USER",
            Clients.ACCESS_KEY,
            "MINIO_ROOT_PASSWORD",
            Clients.SECRET_KEY,
            "MINIO_BROWSER",
            "off",
            "MINIO_UPDATE",
            "off");

    private static Downstream shared;

    /** Starts the server on first use, and gives its credentials to the AWS SDK's default chain in this JVM. */
    static synchronized Downstream shared() throws IOException, InterruptedException {
        if (shared == null) {
            String kind =
                    Optional.ofNullable(System.getProperty("crimp.downstream")).orElseGet(Downstream::bestAvailable);
            URI endpoint = switch (kind) {
                case "docker" -> startContainer();
                case "minio" -> startMinio();
                case "crimp" -> startCrimp();
                default -> throw new IllegalArgumentException("crimp.downstream is not docker, minio or crimp");
            };
            System.out.printf("Downstream: %s at %s%n", kind, endpoint);
            System.setProperty("aws.accessKeyId", Clients.ACCESS_KEY);
            System.setProperty("aws.secretAccessKey", Clients.SECRET_KEY);
            shared = new Downstream(endpoint, Clients.s3(endpoint));
        }
        return shared;
    }

    /** Creates an empty bucket and returns its name. */
    String newBucket() {
        String name = "test-" + UUID.randomUUID();
        s3.createBucket(request -> request.bucket(name));
        return name;
    }

    private static String bestAvailable() {
        if (DockerClientFactory.instance().isDockerAvailable()) {
            return "docker";
        }
        return Program.isInstalled("minio") ? "minio" : "crimp";
    }

    /** Testcontainers removes the container when the JVM ends. */
    private static URI startContainer() {
        GenericContainer<?> minio = new GenericContainer<>(IMAGE)
                .withEnv(MINIO_SETTINGS)
                .withCommand("server", "/data")
                .withExposedPorts(9000)
                .waitingFor(Wait.forHttp("/minio/health/cluster"));
        minio.setPortBindings(List.of("127.0.0.1::9000"));
        minio.start();
        return URI.create("http://%s:%d".formatted(minio.getHost(), minio.getFirstMappedPort()));
    }

    private static URI startMinio() throws IOException, InterruptedException {
        Path home = Files.createTempDirectory("minio");
        String address;
        try (var free = new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"))) {
            address = "127.0.0.1:" + free.getLocalPort();
        }
        var minio = new Program(
                home, MINIO_SETTINGS, List.of("minio", "server", "--address", address, "--certs-dir", "certs", "data"));
        removeAtExit(minio, home);
        return URI.create(minio.awaitOutput("API: (http\\S+)\\s"));
    }

    private static URI startCrimp() throws IOException, InterruptedException {
        Path home = Files.createTempDirectory("crimp");
        Gateway gateway = Crimp.in(home).serve();
        removeAtExit(gateway.process, home);
        return gateway.endpoint;
    }

    private static void removeAtExit(Program server, Path home) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            server.close();
            try {
                MoreFiles.deleteRecursively(home, RecursiveDeleteOption.ALLOW_INSECURE);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }));
    }
}
