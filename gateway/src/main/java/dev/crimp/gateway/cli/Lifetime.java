package dev.crimp.gateway.cli;

import dev.crimp.storage.meta.FencedException;
import java.util.concurrent.CompletableFuture;

/** The time for which a gateway serves: until a signal asks the JVM to end, or until it is fenced. */
final class Lifetime implements AutoCloseable {
    private final CompletableFuture<Void> signalled = new CompletableFuture<>();
    private final CompletableFuture<Void> closed = new CompletableFuture<>();

    /** Returns on a signal, which then ends the JVM only after {@link #close}. */
    void await(CompletableFuture<FencedException> fenced) throws FencedException {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            signalled.complete(null);
            closed.join();
        }));
        if (CompletableFuture.anyOf(signalled, fenced).join() instanceof FencedException takenOver) {
            throw takenOver;
        }
    }

    @Override
    public void close() {
        closed.complete(null);
    }
}
