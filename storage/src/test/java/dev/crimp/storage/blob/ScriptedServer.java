package dev.crimp.storage.blob;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.crimp.reduction.wire.Slice;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;

/** An HTTP server on loopback that gives the replies a real S3 server cannot be made to give. The last one repeats. */
final class ScriptedServer implements AutoCloseable {
    record Request(String line, Headers headers, Slice body) {}

    final List<Request> requests = new CopyOnWriteArrayList<>();

    private final Queue<HttpHandler> replies = new ConcurrentLinkedQueue<>();
    private final HttpServer server;

    ScriptedServer() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                String line = exchange.getRequestMethod() + " " + exchange.getRequestURI();
                Slice body = Slice.of(exchange.getRequestBody().readAllBytes());
                requests.add(new Request(line, exchange.getRequestHeaders(), body));
                (replies.size() > 1 ? replies.remove() : replies.element()).handle(exchange);
            }
        });
        server.start();
    }

    static HttpHandler reply(int status, String body) {
        return exchange -> {
            exchange.sendResponseHeaders(status, body.isEmpty() ? -1 : body.length());
            exchange.getResponseBody().write(body.getBytes(UTF_8));
        };
    }

    static HttpHandler error(int status, String code) {
        return reply(status, "<Error><Code>" + code + "</Code><Message>two\nlines</Message></Error>");
    }

    void answer(HttpHandler... inOrder) {
        requests.clear();
        replies.clear();
        replies.addAll(List.of(inOrder));
    }

    S3BlobStore connect(String prefix) throws IOException {
        URI endpoint = URI.create("http://localhost:" + server.getAddress().getPort());
        return S3BlobStore.connect(
                "bucket", prefix, endpoint, StaticCredentialsProvider.create(AwsBasicCredentials.create("a", "s")));
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
