package dev.crimp.gateway.body;

import dev.crimp.gateway.auth.Caller;
import dev.crimp.gateway.checksum.ChecksumAlgorithm;
import dev.crimp.gateway.error.S3Error;
import dev.crimp.gateway.error.S3Exception;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The five ways in which clients send a body, told apart by what they sign in its place. */
enum Framing {
    HASHED("[0-9a-fA-F]{64}"),
    UNSIGNED(Caller.UNSIGNED_PAYLOAD),
    SIGNED_CHUNKS("STREAMING-AWS4-HMAC-SHA256-PAYLOAD"),
    SIGNED_CHUNKS_AND_TRAILER("STREAMING-AWS4-HMAC-SHA256-PAYLOAD-TRAILER"),
    UNSIGNED_CHUNKS_AND_TRAILER("STREAMING-UNSIGNED-PAYLOAD-TRAILER");

    private final Pattern payloadHash;

    Framing(String payloadHash) {
        this.payloadHash = Pattern.compile(payloadHash);
    }

    static Framing of(Caller caller) throws S3Exception {
        for (Framing framing : values()) {
            if (framing.payloadHash.matcher(caller.payloadHash()).matches()) {
                return framing;
            }
        }
        throw S3Error.INVALID_ARGUMENT.because("x-amz-content-sha256 is neither a SHA-256 nor the name of a framing.");
    }

    boolean isChunked() {
        return this != HASHED && this != UNSIGNED;
    }

    boolean hasTrailer() {
        return isChunked() && this != SIGNED_CHUNKS;
    }

    InputStream open(InputStream raw, Caller caller, @Nullable ChecksumAlgorithm trailer) {
        return switch (this) {
            case HASHED -> new HashedBody(raw, HexFormat.of().parseHex(caller.payloadHash()));
            case UNSIGNED -> raw;
            case SIGNED_CHUNKS, SIGNED_CHUNKS_AND_TRAILER -> new ChunkedBody(raw, caller.chain(), trailer);
            case UNSIGNED_CHUNKS_AND_TRAILER -> new ChunkedBody(raw, null, trailer);
        };
    }
}
