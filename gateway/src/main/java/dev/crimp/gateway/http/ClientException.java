package dev.crimp.gateway.http;

import java.io.IOException;

/** The client did not keep up its side of the exchange, and its connection is of no further use. */
public final class ClientException extends IOException {
    private final boolean stalled;

    private ClientException(String message, boolean stalled) {
        super(message);
        this.stalled = stalled;
    }

    static ClientException stalled() {
        return new ClientException("The connection stood still for too long.", true);
    }

    static ClientException broken(String message) {
        return new ClientException(message, false);
    }

    /** Whether it timed out, rather than leaving or sending what is not HTTP. */
    public boolean isStalled() {
        return stalled;
    }
}
