package dev.crimp.storage.log;

import dev.crimp.storage.blob.BlobStore;
import java.io.IOException;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;

/** What a listing of the checkpoints and the log shows. */
final class Survey {
    private final NavigableMap<Long, Long> checkpoints;
    private final long newestCheckpoint;
    private long last;
    private long entriesAfterCheckpoint;
    private long logWeight;

    Survey(BlobStore blobs, Checkpoints stored) throws IOException {
        checkpoints = stored.list();
        newestCheckpoint = checkpoints.isEmpty() ? 0 : checkpoints.lastKey();
        last = newestCheckpoint;
        Log.NAMES.list(blobs, (number, blob) -> {
            if (number > newestCheckpoint) {
                last = number;
                entriesAfterCheckpoint++;
                logWeight += Checkpointer.ENTRY_WEIGHT + blob.size();
            }
            return true;
        });
    }

    Set<Long> checkpointsNewestFirst() {
        return checkpoints.descendingKeySet();
    }

    long newestCheckpoint() {
        return newestCheckpoint;
    }

    /** The highest number of an entry or a checkpoint. */
    long last() {
        return last;
    }

    /** Entries before this one may have been truncated, and what has their names now means nothing. */
    long truncationPoint() {
        return Objects.requireNonNullElse(checkpoints.lowerKey(newestCheckpoint), newestCheckpoint);
    }

    boolean hasHole() {
        return newestCheckpoint + entriesAfterCheckpoint < last;
    }

    /** Of the log after the newest checkpoint. */
    long logWeight() {
        return logWeight;
    }

    long checkpointSize() {
        return checkpoints.getOrDefault(newestCheckpoint, 0L);
    }
}
