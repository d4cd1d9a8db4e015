package dev.crimp.reduction.seal;

import java.io.IOException;

/** The key on offer opens none of the store's key slots. */
public final class WrongKeyException extends IOException {
    public WrongKeyException(String message) {
        super(message);
    }
}
