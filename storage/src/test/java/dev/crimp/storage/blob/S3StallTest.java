package dev.crimp.storage.blob;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crimp.storage.blob.DownstreamException.Reason;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class S3StallTest {
    private static final Duration SILENCE = Duration.ofSeconds(1);
    private static final String CONTINUE = "HTTP/1.1 100 Continue\r\n\r\n";
    /** Far more than sockets buffer. */
    private static final int MEBIBYTES = 40;

    private final List<Socket> connections = new CopyOnWriteArrayList<>();
    private ServerSocket server;
    private S3BlobStore blobs;

    private interface Peer {
        void serve(Socket connection) throws IOException, InterruptedException;
    }

    @AfterEach
    void close() throws IOException {
        server.close();
        for (Socket connection : connections) {
            connection.close();
        }
        blobs.close();
    }

    @Test
    void anUploadThatStallsGetsTwoAttempts() throws IOException {
        connect(connection -> send(connection, CONTINUE));
        assertFailsAfterTwoAttempts(() -> blobs.put("a", new byte[MEBIBYTES << 20]));
    }

    @Test
    void aDownloadThatStallsGetsTwoAttempts() throws IOException {
        connect(connection ->
                send(connection, connections.size() == 1 ? "" : "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\na"));
        assertFailsAfterTwoAttempts(() -> blobs.get("a"));
    }

    @Test
    void anUploadThatMovesMayOutlastTheSilence() throws IOException {
        connect(connection -> {
            send(connection, CONTINUE);
            for (int taken = 0; taken < MEBIBYTES; taken++) {
                connection.getInputStream().skipNBytes(1 << 20);
                Thread.sleep(SILENCE.dividedBy(MEBIBYTES / 2));
            }
            send(connection, "HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n");
        });
        blobs.put("a", new byte[MEBIBYTES << 20]);
        assertThat(connections).hasSize(1);
    }

    private void assertFailsAfterTwoAttempts(ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        DownstreamException.class, e -> assertThat(e.reason()).isEqualTo(Reason.UNAVAILABLE))
                .hasMessageContaining("no answer after 2 attempts");
        assertThat(connections).hasSize(2);
    }

    private void connect(Peer peer) throws IOException {
        server = new ServerSocket();
        server.setReceiveBufferSize(256 << 10);
        server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        Thread.startVirtualThread(() -> {
            try {
                while (true) {
                    connections.add(server.accept());
                    peer.serve(connections.getLast());
                }
            } catch (IOException | InterruptedException _) {
                // The test is over.
            }
        });
        URI endpoint = URI.create("http://localhost:" + server.getLocalPort());
        var credentials = StaticCredentialsProvider.create(AwsBasicCredentials.create("a", "s"));
        blobs = new S3BlobStore(S3Clients.create(endpoint, credentials, SILENCE), "bucket", "");
    }

    private static void send(Socket connection, String text) throws IOException {
        connection.getOutputStream().write(text.getBytes(US_ASCII));
    }
}
