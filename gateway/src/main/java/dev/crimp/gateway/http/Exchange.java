package dev.crimp.gateway.http;

import static com.google.common.base.Preconditions.checkState;

import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.DefaultLastHttpContent;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** One request and its response, used by one thread. Each char of the target or of a header stands for one byte. */
public final class Exchange {
    /** Produces a response's body. */
    public interface BodyWriter {
        void writeTo(OutputStream out) throws IOException;
    }

    private final HttpRequest request;
    private final RequestBody body;
    private final Outbox outbox;
    private final HttpHeaders responseHeaders = new DefaultHttpHeaders();
    private boolean begun;
    private boolean keepAlive;
    private boolean complete;

    Exchange(HttpRequest request, RequestBody body, Outbox outbox) {
        this.request = request;
        this.body = body;
        this.outbox = outbox;
    }

    public String method() {
        return request.method().name();
    }

    /** Path and query, as sent. */
    public String target() {
        return request.uri();
    }

    public HttpHeaders headers() {
        return request.headers();
    }

    /** The first read sends 100 Continue to a client that waits for it. Reads may throw {@link ClientException}. */
    public InputStream body() {
        return body;
    }

    /** To be filled before responding. */
    public HttpHeaders responseHeaders() {
        return responseHeaders;
    }

    public void respond(int status) throws IOException {
        respond(status, 0, _ -> {});
    }

    public void respond(int status, String contentType, byte[] content) throws IOException {
        responseHeaders.set("Content-Type", contentType);
        respond(status, content.length, out -> out.write(content));
    }

    /**
     * Responds with exactly {@code length} bytes from the writer, which is not called for HEAD. Nothing is sent until
     * it has filled a buffer or returned, so after an early failure the handler can still respond otherwise.
     */
    public void respond(int status, long length, BodyWriter writer) throws IOException {
        checkState(!begun, "the response has begun");
        responseHeaders.set("Content-Length", length);
        boolean head = method().equals("HEAD");
        try (var out = new ResponseBody(outbox, head ? 0 : length, (bytes, last) -> send(status, bytes, last))) {
            if (!head) {
                writer.writeTo(out);
            }
            out.finish();
        }
        // The handler's memory budget covers the buffers for as long as they are held.
        outbox.flush();
        complete = true;
    }

    /** Whether the status line has gone out. */
    public boolean hasBegun() {
        return begun;
    }

    boolean isReusable() {
        return complete && keepAlive;
    }

    private void send(int status, ByteBuf bytes, boolean last) throws IOException {
        if (begun) {
            outbox.send(last ? new DefaultLastHttpContent(bytes) : new DefaultHttpContent(bytes));
            return;
        }
        begun = true;
        keepAlive = request.protocolVersion().equals(HttpVersion.HTTP_1_1)
                && HttpUtil.isKeepAlive(request)
                && body.canDiscardRest();
        if (!keepAlive) {
            responseHeaders.set("Connection", "close");
        }
        var head = new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.valueOf(status), responseHeaders);
        outbox.begin(head);
        send(status, bytes, last);
    }
}
