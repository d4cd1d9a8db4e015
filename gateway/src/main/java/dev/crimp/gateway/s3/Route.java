package dev.crimp.gateway.s3;

import java.io.IOException;
import java.util.Set;

/**
 * A row of the routing table.
 *
 * @param selectors the parameters or headers that a request must have to mean this operation
 * @param options the other parameters, and conditional headers, that the handler honours
 */
record Route(
        String operation,
        String method,
        Address.Scope scope,
        Set<String> selectors,
        Set<String> options,
        Operation handler) {
    /** Answers a request. */
    interface Operation {
        void handle(S3Request request) throws IOException;
    }

    boolean matches(S3Request request) {
        return method.equals(request.exchange().method())
                && scope == request.address().scope()
                && selectors.stream()
                        .allMatch(name -> name.startsWith("x-amz-")
                                ? request.headers().contains(name)
                                : request.query().containsKey(name));
    }

    boolean understands(String name) {
        return selectors.contains(name) || options.contains(name);
    }
}
