package dev.crimp.gateway.http;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A request's body, which ends only where the request says that it does: any other end is an exception. */
final class RequestBody extends InputStream {
    /** Discarding more of a refused body than this costs more than a new connection. */
    private static final int DISCARD_LIMIT = 256 << 10;

    private final Inbox inbox;
    private final Outbox outbox;
    private final Duration stall;
    private ByteBuf piece = Unpooled.EMPTY_BUFFER;
    /** Practically endless where the body is chunked. */
    private long unreceived;

    private boolean owesContinue;
    private boolean ended;
    private @Nullable ClientException failure;

    RequestBody(HttpRequest request, Inbox inbox, Outbox outbox, Duration stall) {
        this.inbox = inbox;
        this.outbox = outbox;
        this.stall = stall;
        unreceived =
                HttpUtil.isTransferEncodingChunked(request) ? Long.MAX_VALUE : HttpUtil.getContentLength(request, 0L);
        owesContinue = HttpUtil.is100ContinueExpected(request);
    }

    @Override
    public int read() throws IOException {
        return fill() ? piece.readUnsignedByte() : -1;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (length == 0) {
            return 0;
        }
        if (!fill()) {
            return -1;
        }
        int count = Math.min(length, piece.readableBytes());
        piece.readBytes(target, offset, count);
        return count;
    }

    /** Whether the next request can be found cheaply. A client that got no 100 Continue may or may not send its body. */
    boolean canDiscardRest() {
        return failure == null && !owesContinue && (ended || unreceived <= DISCARD_LIMIT);
    }

    void discardRest() throws IOException {
        while (fill()) {
            piece.skipBytes(piece.readableBytes());
        }
    }

    @Override
    public void close() {
        piece.release();
        piece = Unpooled.EMPTY_BUFFER;
    }

    private boolean fill() throws IOException {
        if (failure != null) {
            throw failure;
        }
        try {
            while (!piece.isReadable() && !ended) {
                receive();
            }
        } catch (ClientException e) {
            failure = e;
            throw e;
        }
        return piece.isReadable();
    }

    private void receive() throws IOException {
        close();
        if (owesContinue) {
            owesContinue = false;
            outbox.send(new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.CONTINUE));
        }
        inbox.expect(unreceived);
        if (!(inbox.take(stall) instanceof HttpContent content)) {
            throw ClientException.broken("The connection ended before the body did.");
        }
        piece = content.content();
        if (content.decoderResult().isFailure()) {
            throw ClientException.broken("The body's chunked transfer coding is malformed.");
        }
        unreceived -= piece.readableBytes();
        ended = content instanceof LastHttpContent;
    }
}
