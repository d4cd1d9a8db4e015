package dev.crimp.storage.log;

import static java.util.Objects.requireNonNull;

import dev.crimp.storage.blob.BlobStore;
import dev.crimp.storage.blob.DownstreamException;
import dev.crimp.storage.blob.DownstreamException.Reason;
import dev.crimp.storage.meta.FencedException;
import dev.crimp.storage.meta.MetaStore;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs transactions one at a time, and holds their writes until they are durable. There are two batches: one on its way
 * downstream, and an open one that gathers what arrives meanwhile.
 */
final class CommitQueue {
    /** A transaction waits to run while the open batch is this large. */
    static final int BATCH_FOOTPRINT = 2 << 20;
    /** Leaves room in an entry for the rest of its batch, and for padding. */
    static final int LARGEST_TRANSACTION = BlobStore.LARGEST_WHOLE - 2 * BATCH_FOOTPRINT;

    private static final Duration LINGER = Duration.ofMillis(100);

    private final State state;
    private final Duration patience;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition work = lock.newCondition();
    private final Condition progress = lock.newCondition();
    private Batch open = new Batch();
    private Batch sent = new Batch();
    private @Nullable DownstreamException outage;
    private volatile @Nullable IOException stopped;

    private static final class Batch {
        final Changes changes = new Changes();
        /** Completed outside the lock, since it runs callers' code. */
        final CompletableFuture<@Nullable Void> outcome = new CompletableFuture<>();

        boolean awaited;
        boolean durable;

        boolean isPending() {
            return !durable && !changes.isEmpty();
        }

        boolean isFull() {
            return changes.footprint() >= BATCH_FOOTPRINT;
        }
    }

    CommitQueue(State state, Duration patience) {
        this.state = state;
        this.patience = patience;
    }

    <T extends @Nullable Object> T write(MetaStore.Transaction<T> transaction) throws IOException {
        lock.lock();
        try {
            await(() -> outage == null && !open.isFull());
            checkRunning();
            try {
                return run(transaction);
            } finally {
                // A refusal, too, may rest on writes that a crash would undo.
                flush();
            }
        } finally {
            lock.unlock();
        }
    }

    CompletableFuture<?> writeSoon(MetaStore.Transaction<?> transaction) throws IOException {
        lock.lock();
        try {
            while (stopped == null && open.isFull()) {
                progress.await();
            }
            checkRunning();
            run(transaction);
            Batch batch = newest();
            return batch.isPending() ? batch.outcome.copy() : CompletableFuture.completedFuture(null);
        } catch (InterruptedException e) {
            throw interrupted();
        } finally {
            lock.unlock();
        }
    }

    /** Waits until all writes so far are durable. */
    void flush() throws IOException {
        lock.lock();
        try {
            Batch batch = newest();
            if (batch == open && !batch.awaited) {
                batch.awaited = true;
                work.signal();
            }
            await(() -> !batch.isPending());
        } finally {
            lock.unlock();
        }
    }

    /** Waits for a batch that should go downstream. Transactions go on seeing it until it is {@link #committed}. */
    Changes take() throws InterruptedException {
        lock.lockInterruptibly();
        try {
            while (open.changes.isEmpty()) {
                work.await();
            }
            long linger = LINGER.toNanos();
            while (linger > 0 && !open.awaited && !open.isFull()) {
                linger = work.awaitNanos(linger);
            }
            sent = open;
            open = new Batch();
            progress.signalAll();
            return sent.changes;
        } finally {
            lock.unlock();
        }
    }

    /** The batch last taken is durable and in the state. Called by the thread that took it. */
    void committed() {
        Batch batch = sent;
        announce(() -> {
            batch.durable = true;
            sent = new Batch();
            outage = null;
        });
        batch.outcome.complete(null);
    }

    /** Fails writes until the next commit. Those already made stay queued. */
    void suspend(DownstreamException cause) {
        announce(() -> outage = cause);
    }

    /** Fails everything from now on, with the first cause given. */
    void stop(IOException cause) {
        List<Batch> abandoned = new ArrayList<>();
        announce(() -> {
            if (stopped == null) {
                stopped = cause;
                Collections.addAll(abandoned, sent, open);
            }
        });
        abandoned.forEach(batch -> batch.outcome.completeExceptionally(cause));
    }

    void checkRunning() throws IOException {
        IOException cause = stopped;
        if (cause != null) {
            String message = requireNonNull(cause.getMessage());
            throw cause instanceof FencedException ? new FencedException(message) : new IOException(message, cause);
        }
    }

    private <T extends @Nullable Object> T run(MetaStore.Transaction<T> transaction) throws IOException {
        Changes own = new Changes();
        T result = state.read(rows ->
                transaction.run(new Overlay(own, new Overlay(open.changes, new Overlay(sent.changes, rows)))));
        if (own.footprint() > LARGEST_TRANSACTION) {
            throw new IOException("a transaction may change at most " + (LARGEST_TRANSACTION >> 20) + " MiB");
        }
        boolean wasEmpty = open.changes.isEmpty();
        open.changes.addAll(own);
        if (wasEmpty || open.isFull()) {
            work.signal();
        }
        return result;
    }

    private Batch newest() {
        return open.changes.isEmpty() ? sent : open;
    }

    private void await(BooleanSupplier done) throws IOException {
        long nanos = patience.toNanos();
        while (!done.getAsBoolean()) {
            checkRunning();
            if (outage == null && nanos <= 0) {
                String message = "the downstream has not taken a write in " + patience.toSeconds()
                        + " s; check it and the network";
                suspend(new DownstreamException(Reason.UNAVAILABLE, message, null));
            }
            if (outage != null) {
                throw new DownstreamException(outage.reason(), requireNonNull(outage.getMessage()), outage);
            }
            try {
                nanos = progress.awaitNanos(nanos);
            } catch (InterruptedException e) {
                throw interrupted();
            }
        }
    }

    private void announce(Runnable change) {
        lock.lock();
        try {
            change.run();
            progress.signalAll();
        } finally {
            lock.unlock();
        }
    }

    private static InterruptedIOException interrupted() {
        Thread.currentThread().interrupt();
        return new InterruptedIOException("interrupted while waiting for the log");
    }
}
