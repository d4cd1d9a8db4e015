package dev.crimp.storage.meta;

import java.io.IOException;

/** Another gateway has taken the store over, so this one has stopped for good. */
public final class FencedException extends IOException {
    public FencedException(String message) {
        super(message);
    }
}
