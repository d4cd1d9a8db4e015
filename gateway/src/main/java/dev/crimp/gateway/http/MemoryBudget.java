package dev.crimp.gateway.http;

import dev.crimp.gateway.error.S3Error;
import dev.crimp.gateway.error.S3Exception;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Memory that requests share. Those for which there is no room wait in line, with their bodies unread. Small requests
 * have a quarter of it and a line to themselves, so that large transfers, however slow, do not hold them up.
 */
public final class MemoryBudget {
    private static final int UNIT = 1 << 10;
    private static final long SMALL = 5 << 20;

    /** How many times over a request's patience is renewed because its line is moving. */
    private static final int RENEWALS = 9;

    /** Memory that is held until closed. */
    public interface Reservation extends AutoCloseable {
        @Override
        void close();
    }

    private final Pool small;
    private final Pool large;
    private final Duration patience;

    /** A request is refused once its line has stood still for {@code patience}. */
    public MemoryBudget(long bytes, Duration patience) {
        small = new Pool(bytes / 4);
        large = new Pool(bytes - bytes / 4);
        this.patience = patience;
    }

    /** A request that needs more than its pool has runs alone there. To rule out deadlock, none holds two reservations. */
    public Reservation reserve(long bytes) throws IOException {
        if (bytes == 0) {
            return () -> {};
        }
        try {
            if (bytes > SMALL) {
                return await(large, bytes);
            }
            for (Pool pool : List.of(small, large)) {
                if (pool.take(bytes, Duration.ZERO)) {
                    return () -> pool.give(bytes);
                }
            }
            return await(small, bytes);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting for memory");
        }
    }

    private Reservation await(Pool pool, long bytes) throws InterruptedException, S3Exception {
        for (int round = 0; round <= RENEWALS; round++) {
            long admitted = pool.admitted.get();
            if (pool.take(bytes, patience)) {
                return () -> pool.give(bytes);
            }
            if (pool.admitted.get() == admitted) {
                break;
            }
        }
        throw S3Error.SLOW_DOWN.because("Too many requests are at work. Try again.");
    }

    private static final class Pool {
        private final int total;
        private final Semaphore free;
        private final AtomicLong admitted = new AtomicLong();

        Pool(long bytes) {
            total = Math.clamp(bytes / UNIT, 1, Integer.MAX_VALUE);
            free = new Semaphore(total, true);
        }

        boolean take(long bytes, Duration wait) throws InterruptedException {
            boolean taken = free.tryAcquire(units(bytes), wait.toNanos(), TimeUnit.NANOSECONDS);
            if (taken) {
                admitted.incrementAndGet();
            }
            return taken;
        }

        void give(long bytes) {
            free.release(units(bytes));
        }

        private int units(long bytes) {
            return Math.clamp(Math.ceilDiv(bytes, UNIT), 1, total);
        }
    }
}
