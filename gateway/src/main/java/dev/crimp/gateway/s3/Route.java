package dev.crimp.gateway.s3;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/**
 * A row of the routing table.
 *
 * @param headers of those that change what a write does, in lowercase
 */
record Route(String operation, String method, Address.Scope scope, Operation handler, Names parameters, Names headers) {
    /** Answers a request. */
    interface Operation {
        void handle(S3Request request) throws IOException;
    }

    /** The names that a request must have to mean this operation, and the others that the handler honours. */
    record Names(List<String> needed, List<String> taken) {
        static final Names NONE = new Names(List.of(), List.of());

        boolean contains(String name) {
            return needed.contains(name) || taken.contains(name);
        }
    }

    Route(String operation, String method, Address.Scope scope, Operation handler) {
        this(operation, method, scope, handler, Names.NONE, Names.NONE);
    }

    Route needs(String parameter) {
        return with(new Names(List.of(parameter), parameters.taken()), headers);
    }

    Route takes(String... more) {
        return with(
                new Names(
                        parameters.needed(),
                        Stream.concat(parameters.taken().stream(), Stream.of(more))
                                .toList()),
                headers);
    }

    Route needsHeader(String header) {
        return with(parameters, new Names(List.of(header), headers.taken()));
    }

    Route takesHeaders(String... names) {
        return with(parameters, new Names(headers.needed(), List.of(names)));
    }

    boolean matches(S3Request request) {
        return method.equals(request.exchange().method())
                && scope == request.address().scope()
                && request.query().keySet().containsAll(parameters.needed())
                && headers.needed().stream().allMatch(request.headers()::contains);
    }

    private Route with(Names newParameters, Names newHeaders) {
        return new Route(operation, method, scope, handler, newParameters, newHeaders);
    }
}
