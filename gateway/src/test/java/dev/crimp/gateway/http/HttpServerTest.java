package dev.crimp.gateway.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.ByteStreams;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class HttpServerTest {
    private static final String MIB = "x".repeat(1 << 20);
    private static final String NEXT = "GET /next HTTP/1.1\r\nHost: h\r\n\r\n";
    /** Far more than the socket buffers of both ends hold. */
    private static final int FLOOD_MIB = 128;

    private final List<String> seen = new CopyOnWriteArrayList<>();
    private final Semaphore gate = new Semaphore(0);
    private final AtomicLong moved = new AtomicLong();
    private final CompletableFuture<ClientException> dropped = new CompletableFuture<>();
    private HttpServer server;

    @AfterEach
    void stop() {
        gate.release();
        server.close();
    }

    @Test
    void answersPipelinedRequestsInOrder() throws IOException {
        try (Wire wire = connect()) {
            wire.send(put("/echo", 3, "") + "one" + put("/refuse", 3, "") + "two"
                            + "PUT /echo HTTP/1.1\r\nHost: h\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nth\r\n3\r\nree\r\n0\r\n\r\n"
                            + NEXT)
                    .endOutput();
            assertThat(wire.reply().body()).isEqualTo("one");
            assertThat(wire.reply().status()).isEqualTo(403);
            assertThat(wire.reply().body()).isEqualTo("three");
            assertThat(wire.reply().status()).isEqualTo(200);
            assertThat(wire.drain()).isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "body"})
    void sendsContinueWhenTheBodyIsRead(String body) throws IOException {
        try (Wire wire = connect()) {
            assertThat(wire.send(put("/echo", body.length(), "Expect: 100-continue\r\n"))
                            .reply()
                            .status())
                    .isEqualTo(100);
            assertThat(wire.send(body).reply().body()).isEqualTo(body);
            assertThat(wire.send(NEXT).reply().status()).isEqualTo(200);
        }
    }

    @Test
    void endsTheConnectionAfterRefusingWithoutContinue() throws IOException {
        try (Wire wire = connect()) {
            Wire.Reply reply =
                    wire.send(put("/refuse", 4, "Expect: 100-continue\r\n")).reply();
            assertThat(reply.status()).isEqualTo(403);
            assertThat(reply.headers()).containsEntry("connection", "close");
            assertThat(wire.send(NEXT).drain()).isZero();
        }
        assertThat(seen).containsExactly("/refuse");
    }

    @Test
    void aRefusalReachesAClientThatSendsEverythingFirst() throws IOException {
        try (Wire wire = connect()) {
            wire.send(put("/refuse", 32 << 20, ""));
            for (int i = 0; i < 32; i++) {
                wire.send(MIB);
            }
            assertThat(wire.reply().status()).isEqualTo(403);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Content-Length: 5\r\nTransfer-Encoding: chunked\r\n",
                "Content-Length: 5\r\nContent-Length: 6\r\n",
                "Content-Length: +5\r\n",
                "Content-Length : 5\r\n",
                "Transfer-Encoding: gzip, chunked\r\n",
                "Transfer-Encoding: identity\r\n",
                "Transfer-Encoding: chunked\n",
                "Host: other\r\n"
            })
    void refusesARequestThatCouldBeReadInTwoWays(String headers) throws IOException {
        try (Wire wire = connect()) {
            assertThat(wire.send("PUT /echo HTTP/1.1\r\nHost: h\r\n" + headers + "\r\n0\r\n\r\n" + NEXT)
                            .reply()
                            .status())
                    .isEqualTo(400);
            assertThat(wire.drain()).isZero();
        }
        assertThat(seen).isEmpty();
    }

    @Test
    void refusesHeadersOverTheLimit() throws IOException {
        try (Wire wire = connect()) {
            assertThat(wire.send(put("/echo", 0, "Big: " + MIB + "\r\n"))
                            .reply()
                            .status())
                    .isEqualTo(400);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Content-Length: 9\r\n\r\nshort",
                "Transfer-Encoding: chunked\r\n\r\n5\r\nshort\r\n",
                "Transfer-Encoding: chunked\r\n\r\n5\r\nshort\r\nzz\r\n"
            })
    void aBrokenBodyNeverLooksWhole(String rest) throws IOException {
        try (Wire wire = connect()) {
            assertThat(wire.send("PUT /echo HTTP/1.1\r\nHost: h\r\n" + rest)
                            .endOutput()
                            .drain())
                    .isZero();
        }
        assertThat(dropped.join().isStalled()).isFalse();
    }

    @Test
    void aFailureIsAStatusWhileEarlyAndACutOffBodyLater() throws IOException {
        try (Wire early = connect();
                Wire late = new Wire(server.address())) {
            assertThat(early.send(put("/fail-early", 0, "")).reply().status()).isEqualTo(500);
            Wire.Reply reply = late.send(put("/fail-late", 0, "")).reply();
            assertThat(reply.status()).isEqualTo(200);
            assertThat(reply.body().length()).isLessThan(MIB.length());
        }
    }

    @Test
    void aHandlerThatDoesNotReadHoldsItsClientBack() throws Exception {
        try (Wire wire = connect()) {
            var sender = new FutureTask<>(() -> {
                wire.send(put("/gated", FLOOD_MIB << 20, ""));
                for (int i = 0; i < FLOOD_MIB; i++, moved.incrementAndGet()) {
                    wire.send(MIB);
                }
                return wire.reply();
            });
            Thread.startVirtualThread(sender);
            assertThat(settled()).isLessThan(FLOOD_MIB / 2);
            gate.release();
            assertThat(sender.get().body()).isEqualTo("" + ((FLOOD_MIB << 20) - 1));
        }
    }

    @Test
    void aClientThatDoesNotReadHoldsItsHandlerBack() throws Exception {
        try (Wire wire = connect()) {
            wire.send(put("/flood", 0, "Connection: close\r\n")).head();
            assertThat(settled()).isLessThan(FLOOD_MIB / 2);
            assertThat(wire.drain()).isEqualTo(FLOOD_MIB << 20);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"/echo", "/flood"})
    void givesUpOnABodyThatStandsStill(String path) throws IOException {
        try (Wire wire = connect(new HttpLimits(8, Duration.ofSeconds(30), Duration.ofMillis(100)))) {
            wire.send(put(path, 1, ""));
            assertThat(dropped.join().isStalled()).isTrue();
        }
    }

    @Test
    void closesAConnectionWhoseHeadersNeverEnd() throws IOException {
        try (Wire wire = connect(new HttpLimits(8, Duration.ofMillis(100), Duration.ofSeconds(30)))) {
            assertThat(wire.send("GET / HTTP/1.1\r\nHo").drain()).isZero();
        }
    }

    @Test
    void connectionsOverTheLimitWaitTheirTurn() throws IOException {
        Wire first = connect(new HttpLimits(1, Duration.ofSeconds(30), Duration.ofSeconds(30)));
        try (Wire second = new Wire(server.address())) {
            second.send(put("/echo", 0, ""));
            for (int i = 0; i < 50; i++) {
                first.send(NEXT).reply();
            }
            assertThat(seen).doesNotContain("/echo");
            first.close();
            assertThat(second.reply().status()).isEqualTo(200);
        }
    }

    private void handle(Exchange exchange) throws IOException {
        seen.add(exchange.target());
        byte[] mib = MIB.getBytes(UTF_8);
        switch (exchange.target()) {
            case "/refuse" -> exchange.respond(403);
            case "/fail-early", "/fail-late" ->
                exchange.respond(200, mib.length, out -> {
                    out.write(mib, 0, exchange.target().endsWith("late") ? mib.length : 100);
                    throw new IOException("planned by the test");
                });
            case "/gated" -> {
                exchange.body().skipNBytes(1);
                gate.acquireUninterruptibly();
                exchange.respond(200, "text/plain", ("" + ByteStreams.exhaust(exchange.body())).getBytes(UTF_8));
            }
            case "/flood" ->
                exchange.respond(200, FLOOD_MIB << 20, out -> {
                    for (int i = 0; i < FLOOD_MIB; i++, moved.incrementAndGet()) {
                        out.write(mib);
                    }
                });
            default -> exchange.respond(200, "text/plain", exchange.body().readAllBytes());
        }
    }

    /** How far the flood gets. A slow machine can only make that less. */
    private long settled() throws InterruptedException {
        long before;
        do {
            before = moved.get();
            Thread.sleep(300);
        } while (moved.get() != before);
        return before;
    }

    private Wire connect() throws IOException {
        return connect(HttpLimits.DEFAULT);
    }

    private Wire connect(HttpLimits limits) throws IOException {
        server = HttpServer.start(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), limits, exchange -> {
            try {
                handle(exchange);
            } catch (ClientException e) {
                dropped.complete(e);
                throw e;
            }
        });
        return new Wire(server.address());
    }

    private static String put(String path, int length, String headers) {
        return "PUT " + path + " HTTP/1.1\r\nHost: h\r\nContent-Length: " + length + "\r\n" + headers + "\r\n";
    }
}
