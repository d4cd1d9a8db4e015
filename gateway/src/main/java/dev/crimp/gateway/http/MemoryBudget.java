package dev.crimp.gateway.http;

import java.util.concurrent.Semaphore;

/** Memory that requests share. Those for which there is no room wait in order of arrival, with their bodies unread. */
public final class MemoryBudget {
    private static final int UNIT = 1 << 10;

    /** Memory that is held until closed. */
    public interface Reservation extends AutoCloseable {
        @Override
        void close();
    }

    private final int total;
    private final Semaphore free;

    public MemoryBudget(long bytes) {
        total = Math.clamp(bytes / UNIT, 1, Integer.MAX_VALUE);
        free = new Semaphore(total, true);
    }

    /** A request that needs more than there is runs alone. To rule out deadlock, none holds two reservations. */
    public Reservation reserve(long bytes) {
        if (bytes == 0) {
            return () -> {};
        }
        int units = Math.clamp(Math.ceilDiv(bytes, UNIT), 1, total);
        free.acquireUninterruptibly(units);
        return () -> free.release(units);
    }
}
