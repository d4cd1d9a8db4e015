package dev.crimp.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.presigner.S3Presigner;

/** What needs a real process. The parsing of options is tested in the gateway module. */
class CommandLineTest {
    @TempDir
    Path home;

    @Test
    void withNoSettingsItMakesPrivateFilesThatSurviveARestart() throws Exception {
        Crimp crimp = Crimp.bare(home).onFreePorts();
        Path files = home.resolve(".crimp");
        Program.Result first;
        try (Gateway gateway = crimp.serve()) {
            assertThat(crimp.run("stats", "--admin", gateway.admin.getAuthority())
                            .output())
                    .contains("Ratio");
            first = gateway.process.terminate();
        }
        String key = Files.readString(files.resolve("key"));
        String credentials = Files.readString(files.resolve("credentials"));

        assertThat(first.err()).isEmpty();
        assertThat(first.out())
                .contains("aws --profile crimp", "Back it up", "(created new)")
                .endsWith("Stopped.\n");
        assertThat(first.out())
                .doesNotContain(
                        credentials.substring(credentials.lastIndexOf(' ')).strip());
        assertThat(List.of("key", "credentials", "data"))
                .map(name -> PosixFilePermissions.toString(Files.getPosixFilePermissions(files.resolve(name))))
                .containsExactly("rw-------", "rw-------", "rwx------");

        try (Gateway gateway = crimp.serve()) {
            assertThat(gateway.process.terminate().out()).contains("(opened, with 0 objects)");
        }
        assertThat(files.resolve("key")).hasContent(key);
        assertThat(files.resolve("credentials")).hasContent(credentials);

        Files.delete(files.resolve("key"));
        crimp.run("serve").assertRefused("--key-file");
        assertThat(files.resolve("key")).doesNotExist();
    }

    @Test
    void theAdminPortNeedsTheCredentials() throws Exception {
        Crimp crimp = Crimp.in(home);
        try (Gateway gateway = crimp.serve()) {
            var unsigned =
                    (HttpURLConnection) gateway.admin.resolve("/stats").toURL().openConnection();
            assertThat(unsigned.getResponseCode()).isEqualTo(403);
            crimp.with("CRIMP_SECRET_KEY", "long but wrong")
                    .run("stats", "--admin", gateway.admin.toString())
                    .assertRefused("refused the credentials", "CRIMP_SECRET_KEY");
            crimp.run("stats", "--admin", gateway.endpoint.toString()).assertRefused("admin port");
            gateway.process.terminate();
            crimp.run("stats", "--admin", gateway.admin.toString()).assertRefused("--admin");
        }
    }

    @Test
    void aDownstreamThatCannotBeUsedIsNamedInOneLine() throws Exception {
        TestStore store = TestStore.create(TestStore.Kind.BUCKET, home);
        int closedPort;
        try (var socket = new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"))) {
            closedPort = socket.getLocalPort();
        }

        store.crimp.run("serve", "--store", "s3://no-such-bucket").assertRefused("no-such-bucket");
        store.crimp.with("AWS_SECRET_ACCESS_KEY", "wrong").run("serve").assertRefused("credentials");
        store.crimp.run("serve", "--store-endpoint", ":" + closedPort).assertRefused(":" + closedPort);

        assertThat(store.blobs()).isEmpty();
    }

    @Test
    void theLauncherWorksThroughALinkAndLetsTheUserSizeTheHeap() throws Exception {
        Path link = Files.createSymbolicLink(home.resolve("link"), Path.of(System.getProperty("crimp.launcher")));
        for (String variable : List.of("JAVA_OPTS", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS")) {
            Map<String, String> environment = Map.of(variable, "-Xmx300m -XX:+PrintCommandLineFlags");
            try (var crimp = new Program(home, environment, List.of(link.toString(), "--version"))) {
                Program.Result result = crimp.await();
                assertThat(result.output() + result.err()).contains("Crimp ", "-XX:MaxHeapSize=" + (300 << 20));
            }
        }
    }

    @Test
    void aHostNameUnderTheDomainNamesABucket() throws Exception {
        try (Gateway gateway = Crimp.in(home).serve("--domain", "S3.example.test");
                S3Presigner presigner = S3Presigner.builder()
                        .endpointOverride(URI.create("http://s3.example.test"))
                        .region(Region.US_EAST_1)
                        .credentialsProvider(
                                gateway.s3.serviceClientConfiguration().credentialsProvider())
                        .build();
                // The name is only signed and sent, so it needs no DNS.
                var socket = new Socket(gateway.endpoint.getHost(), gateway.endpoint.getPort())) {
            gateway.bucket.create();
            gateway.bucket.put("key", "content".getBytes(UTF_8));
            URL url = presigner
                    .presignGetObject(presign -> presign.signatureDuration(Duration.ofMinutes(5))
                            .getObjectRequest(
                                    request -> request.bucket(UserBucket.NAME).key("key")))
                    .url();
            assertThat(url).hasHost(UserBucket.NAME + ".s3.example.test");
            socket.getOutputStream()
                    .write("GET %s HTTP/1.0\r\nHost: %s\r\n\r\n"
                            .formatted(url.getFile(), url.getHost())
                            .getBytes(UTF_8));
            assertThat(socket.getInputStream())
                    .asString(UTF_8)
                    .startsWith("HTTP/1.1 200")
                    .endsWith("\r\n\r\ncontent");
        }
    }
}
