package dev.crimp.storage.blob;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The place where the store lives failed. A write that ends in this may have happened, or may yet happen. */
public final class DownstreamException extends IOException {
    /** What the operator or the client can do about it. */
    public enum Reason {
        /** Slow, throttling or down: try again. */
        UNAVAILABLE,
        /** Out of space or over quota. */
        FULL,
        /** Wrong credentials, no such bucket, no permission: the settings must change. */
        REFUSED
    }

    private final Reason reason;

    public DownstreamException(Reason reason, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }
}
