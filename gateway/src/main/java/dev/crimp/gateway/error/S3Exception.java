package dev.crimp.gateway.error;

import java.io.IOException;

/** A request is refused. It is an {@link IOException} so that it passes through streams and aborts transactions. */
public final class S3Exception extends IOException {
    private final S3Error error;

    S3Exception(S3Error error, String message) {
        super(message);
        this.error = error;
    }

    public S3Error error() {
        return error;
    }
}
