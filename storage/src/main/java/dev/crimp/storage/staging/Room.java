package dev.crimp.storage.staging;

import dev.crimp.reduction.pipeline.Tasks;
import dev.crimp.storage.blob.DownstreamException;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** The memory that staged chunks may take, in all lanes together. */
final class Room {
    private static final int LARGEST_CONTAINER = 16 << 20;
    private static final int SMALLEST = 8 << 20;
    private static final int LARGEST = 8 * LARGEST_CONTAINER;
    private static final Duration PATIENCE = Duration.ofMinutes(2);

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
                throw new DownstreamException(
                        DownstreamException.Reason.UNAVAILABLE, "the downstream is not keeping up", null);
            }
        } catch (InterruptedException e) {
            throw Tasks.interrupted();
        }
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
}
