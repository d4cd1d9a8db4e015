package dev.crimp.gateway.http;

import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMessage;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpRequestDecoder;
import io.netty.handler.codec.http.HttpVersion;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Netty's decoder, made to refuse every request whose end a proxy in front of it might see elsewhere. */
final class RequestDecoder extends HttpRequestDecoder {
    private static final int LINE_LIMIT = 16 << 10;
    private static final int HEADERS_LIMIT = 16 << 10;

    RequestDecoder() {
        super(new HttpDecoderConfig()
                .setMaxInitialLineLength(LINE_LIMIT)
                .setMaxHeaderSize(HEADERS_LIMIT)
                .setMaxChunkSize(Inbox.LARGE_READ)
                .setStrictLineParsing(true));
    }

    @Override
    protected void handleTransferEncodingChunkedWithContentLength(HttpMessage message) {
        throw new IllegalArgumentException("Content-Length and Transfer-Encoding exclude each other");
    }

    /** Why the request cannot be served, or null. */
    static @Nullable String fault(HttpRequest request) {
        if (request.decoderResult().isFailure()) {
            return "The request is not well-formed HTTP, or its line or headers are over 16 KiB.";
        }
        boolean current = request.protocolVersion().equals(HttpVersion.HTTP_1_1);
        if (!current && !request.protocolVersion().equals(HttpVersion.HTTP_1_0)) {
            return "This server speaks HTTP/1.1.";
        }
        List<String> codings = request.headers().getAll(HttpHeaderNames.TRANSFER_ENCODING);
        if (!codings.isEmpty()
                && !(current && codings.size() == 1 && codings.getFirst().equalsIgnoreCase("chunked"))) {
            return "The only transfer coding is chunked, in HTTP/1.1.";
        }
        return request.headers().getAll(HttpHeaderNames.HOST).size() == 1 ? null : "A request has one Host header.";
    }
}
