package dev.crimp.gateway.http;

import java.io.IOException;

/** Answers requests, each on a virtual thread. */
public interface Handler {
    /** Throwing, or returning without a whole response, gives a bare 500, or cuts off a response that has begun. */
    void handle(Exchange exchange) throws IOException;
}
