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
    private boolean repairDue;
    private long lastTried;

    Checkpointer(Log log, Checkpoints checkpoints, State state, LogSettings settings, Recovery.Outcome start) {
        this.log = log;
        this.checkpoints = checkpoints;
        this.state = state;
        leastWeight = settings.checkpointWeight();
        logWeight = start.survey().logWeight();
        checkpointSize = start.survey().checkpointSize();
        repairDue = start.metDamage();
    }

    synchronized void logged(Entry entry) {
        logWeight += ENTRY_WEIGHT + entry.size();
        if (isDue()) {
            notifyAll();
        }
    }

    /** Runs until interrupted. */
    void run() throws InterruptedException {
        while (true) {
            awaitDue();
            try {
                checkpoint();
            } catch (IOException | RuntimeException e) {
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                LOG.warn("The log is not truncated until the next checkpoint: {}", e.toString());
            }
        }
    }

    void checkpoint() throws IOException {
        long newest = state.read(this::writeOnce);
        checkpoints.read(newest, _ -> {});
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
        repairDue = false;
    }

    private boolean isDue() {
        return repairDue || logWeight >= Math.max(leastWeight, checkpointSize);
    }
}
