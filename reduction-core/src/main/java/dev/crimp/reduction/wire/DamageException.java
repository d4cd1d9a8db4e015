package dev.crimp.reduction.wire;

import java.io.IOException;

/** Stored bytes are missing, fail authentication, or do not decode. */
public final class DamageException extends IOException {
    public DamageException(String message) {
        super(message);
    }

    public DamageException(String message, Throwable cause) {
        super(message, cause);
    }
}
