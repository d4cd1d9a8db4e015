package dev.crimp.storage.log;

import dev.crimp.storage.meta.MetaReader;
import java.io.IOException;
import java.util.NavigableMap;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes a checkpoint whenever the log since the last one outweighs it, and then truncates. So checkpoints cost a
 * constant factor of the log, and recovery takes a constant factor of reading one.
 */
final class Checkpointer {
    /** What fetching one more entry costs a recovery, in bytes. */
    static final long ENTRY_WEIGHT = 16 << 10;

    private static final Logger LOG = LoggerFactory.getLogger(Checkpointer.class);

    private final Log log;
    private final Checkpoints checkpoints;
    private final State state;
    private final long leastWeight;
    private long logWeight;
    private long checkpointSize;
    /** The checkpoint written before serving, or 0. */
    private long atStart;

    private long lastTried;

    private interface Step {
        void run() throws IOException;
    }

    Checkpointer(Log log, Checkpoints checkpoints, State state, LogSettings settings, Recovery.Outcome start) {
        this.log = log;
        this.checkpoints = checkpoints;
        this.state = state;
        leastWeight = settings.checkpointWeight();
        logWeight = start.survey().logWeight();
        checkpointSize = start.survey().checkpointSize();
    }

    synchronized void logged(Entry entry) {
        logWeight += ENTRY_WEIGHT + entry.size();
        if (isDue()) {
            notifyAll();
        }
    }

    /** Makes recovery independent of the log so far. Truncation is left to {@link #run}. */
    void checkpointAtStart() throws IOException {
        atStart = writeAndReadBack();
        logWeight = 0;
        state.apply(OwnRows.repaired());
    }

    /** Runs until interrupted. */
    void run() throws InterruptedException {
        if (atStart > 0) {
            attempt(() -> truncate(atStart));
        }
        while (true) {
            awaitDue();
            attempt(this::checkpoint);
        }
    }

    void checkpoint() throws IOException {
        truncate(writeAndReadBack());
    }

    private static void attempt(Step step) throws InterruptedException {
        try {
            step.run();
        } catch (IOException | RuntimeException e) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            LOG.warn("The log is not truncated until the next checkpoint: {}", e.toString());
        }
    }

    private long writeAndReadBack() throws IOException {
        long newest = state.read(this::writeOnce);
        checkpoints.read(newest, _ -> {});
        return newest;
    }

    private void truncate(long newest) throws IOException {
        NavigableMap<Long, Long> sizes = checkpoints.list();
        synchronized (this) {
            checkpointSize = sizes.getOrDefault(newest, 0L);
        }
        // A spare checkpoint and the log after it stay, in case the newest is damaged later.
        long spare = Objects.requireNonNullElse(sizes.lowerKey(newest), 0L);
        if (spare > 0) {
            checkpoints.read(spare, _ -> {});
        }
        checkpoints.deleteBefore(newest, spare);
        log.truncate(spare, state);
    }

    /** The writes of a failed attempt may yet land, so no number is tried twice. */
    private long writeOnce(MetaReader snapshot) throws IOException {
        long head = OwnRows.head(snapshot).number();
        if (head > lastTried) {
            lastTried = head;
            checkpoints.write(snapshot);
        }
        return head;
    }

    private synchronized void awaitDue() throws InterruptedException {
        while (!isDue()) {
            wait();
        }
        logWeight = 0;
    }

    private boolean isDue() {
        return logWeight >= Math.max(leastWeight, checkpointSize);
    }
}
