package dev.crimp.gateway.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.Unpooled;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.util.ReferenceCountUtil;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.concurrent.RejectedExecutionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves one client's requests in order, until either side has had enough. */
final class Connection implements Runnable {
    private static final Logger LOG = LoggerFactory.getLogger(Connection.class);

    private final SocketChannel channel;
    private final Inbox inbox;
    private final Outbox outbox;
    private final HttpLimits limits;
    private final Handler handler;

    Connection(SocketChannel channel, Inbox inbox, HttpLimits limits, Handler handler) {
        this.channel = channel;
        this.inbox = inbox;
        this.limits = limits;
        this.handler = handler;
        outbox = new Outbox(channel, limits.stall());
    }

    @Override
    public void run() {
        try {
            while (inbox.take(limits.idle()) instanceof HttpRequest request) {
                if (!serve(request)) {
                    linger();
                    break;
                }
                inbox.expect(0);
            }
        } catch (IOException | RejectedExecutionException e) {
            LOG.debug("Dropped the connection from {}", channel.remoteAddress(), e);
        } finally {
            inbox.discard();
            if (channel.isOpen()) {
                channel.close().awaitUninterruptibly();
            }
        }
    }

    /** Returns whether the connection can take another request. */
    private boolean serve(HttpRequest request) throws IOException {
        String fault = RequestDecoder.fault(request);
        if (fault != null) {
            ReferenceCountUtil.release(request);
            refuse(HttpResponseStatus.BAD_REQUEST, fault);
            return false;
        }
        try (var body = new RequestBody(request, inbox, outbox, limits.stall())) {
            var exchange = new Exchange(request, body, outbox);
            try {
                handler.handle(exchange);
            } catch (ClientException e) {
                throw e;
            } catch (IOException | RuntimeException e) {
                if (Thread.currentThread().isInterrupted()) {
                    throw new InterruptedIOException("the server is closing");
                }
                LOG.error("A handler failed", e);
            }
            if (!exchange.hasBegun()) {
                refuse(HttpResponseStatus.INTERNAL_SERVER_ERROR, "The server failed.");
            }
            outbox.flush();
            if (!exchange.isReusable()) {
                return false;
            }
            body.discardRest();
            return true;
        }
    }

    private void refuse(HttpResponseStatus status, String reason) throws IOException {
        var response =
                new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, Unpooled.copiedBuffer(reason + "\n", UTF_8));
        HttpUtil.setContentLength(response, response.content().readableBytes());
        HttpUtil.setKeepAlive(response, false);
        outbox.send(response);
        outbox.flush();
    }

    /** Closing with unread input resets the connection, and a client that is still sending would lose the response. */
    private void linger() throws IOException {
        channel.shutdownOutput().awaitUninterruptibly();
        inbox.expect(0);
        long start = System.nanoTime();
        Duration left = limits.stall();
        while (left.isPositive()) {
            HttpObject unwanted = inbox.take(left);
            if (unwanted == null) {
                return;
            }
            ReferenceCountUtil.release(unwanted);
            left = limits.stall().minusNanos(System.nanoTime() - start);
        }
    }
}
