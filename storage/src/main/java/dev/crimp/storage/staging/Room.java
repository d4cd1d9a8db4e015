package dev.crimp.storage.staging;

import dev.crimp.reduction.pipeline.Tasks;
import dev.crimp.storage.blob.DownstreamException;
import dev.crimp.storage.container.Container;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;

/** The memory that staged chunks may take, in all lanes together. */
final class Room {
    private static final int LARGEST_CONTAINER = 16 << 20;
    private static final int SMALLEST = 8 << 20;
    private static final int LARGEST = 8 * LARGEST_CONTAINER;
    /** A downstream that fails ends a wait sooner. This is for one that only crawls. */
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private final int size;
    private final Semaphore free;
    private final AtomicInteger unshipped = new AtomicInteger();

    Room(long bytes) {
        size = Math.clamp(bytes, SMALLEST, LARGEST);
        free = new Semaphore(size, true);
    }

    /** Leaves room to fill one container while others are written. */
    int containerSize() {
        return Math.min(LARGEST_CONTAINER, size / 4);
    }

    void take(int bytes) throws IOException {
        try {
            if (!free.tryAcquire(bytes, PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
                throw tooSlow();
            }
        } catch (InterruptedException e) {
            throw Tasks.interrupted();
        }
    }

    /** Waits for a container as patiently as for room. */
    static void await(CompletableFuture<Container> registered) throws IOException {
        Tasks.await(registered
                .copy()
                .orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .exceptionallyCompose(
                        e -> CompletableFuture.failedFuture(e instanceof TimeoutException ? tooSlow() : e)));
    }

    void release(int bytes) {
        free.release(bytes);
    }

    /** Counts bytes into, or out of, the containers that are still open. */
    void countUnshipped(int bytes) {
        unshipped.addAndGet(bytes);
    }

    /** Open containers free nothing by themselves, so they must never hold the room that writers wait for. */
    boolean isClogged() {
        return unshipped.get() > size / 2;
    }

    private static DownstreamException tooSlow() {
        return new DownstreamException(
                DownstreamException.Reason.UNAVAILABLE, "the downstream is not keeping up", null);
    }
}
