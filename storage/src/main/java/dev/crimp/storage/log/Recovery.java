package dev.crimp.storage.log;

import dev.crimp.reduction.wire.DamageException;
import dev.crimp.storage.blob.BlobStore;
import java.io.IOException;
import java.nio.file.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Brings the local state up to the end of the log and takes the store over, perhaps from a gateway that still runs. */
final class Recovery {
    private static final Logger LOG = LoggerFactory.getLogger(Recovery.class);
    private static final int MOST_STARTS = 20;

    private final BlobStore blobs;
    private final Log log;
    private final Checkpoints checkpoints;
    private final State state;
    private final Position origin;
    private final Path folder;
    private boolean skippedCheckpoint;

    /** @param metDamage whether the downstream needs a new checkpoint to be sound again */
    record Outcome(Position head, Survey survey, boolean metDamage) {}

    Recovery(BlobStore blobs, Log log, Checkpoints checkpoints, State state, Position origin, Path folder) {
        this.blobs = blobs;
        this.log = log;
        this.checkpoints = checkpoints;
        this.state = state;
        this.origin = origin;
        this.folder = folder;
    }

    Outcome run() throws IOException {
        for (int start = 0; start < MOST_STARTS; start++) {
            Survey before = new Survey(blobs, checkpoints);
            try {
                if (!canReuseState(before)) {
                    restore(before);
                }
                Entry takeover = takeOver(before);
                // After a pause, the number may have been free only because it was truncated.
                Survey after = new Survey(blobs, checkpoints);
                long number = takeover.position().number();
                if (after.last() == number && !after.checkpointsNewestFirst().contains(number)) {
                    takeover.applyTo(state);
                    if (after.hasHole()) {
                        LOG.warn("The log in {} has a hole, which a checkpoint of {} will cover", blobs, folder);
                    }
                    return new Outcome(takeover.position(), after, skippedCheckpoint || after.hasHole());
                }
            } catch (DamageException e) {
                // A running gateway deletes only after it has written a checkpoint.
                if (checkpoints.list().keySet().equals(before.checkpointsNewestFirst())) {
                    throw new DamageException(
                            "the store in %s is damaged: %s; restore that from a copy".formatted(blobs, e.getMessage()),
                            e);
                }
            }
        }
        throw new IOException("other gateways keep taking " + blobs + " over; stop them, and start one");
    }

    private boolean canReuseState(Survey survey) throws IOException {
        Position localOrigin = state.read(OwnRows::origin);
        if (localOrigin == null) {
            return false;
        }
        if (!localOrigin.equals(origin)) {
            throw new IOException(
                    "%s belongs to another store than %s; check the store's address, or delete that folder"
                            .formatted(folder, blobs));
        }
        Position head = state.read(OwnRows::head);
        if (head.number() == 0 || head.number() < survey.truncationPoint()) {
            return false;
        }
        if (head.number() > survey.last() || !log.read(head.number()).position().equals(head)) {
            throw new IOException(("%s has been rolled back: it lacks the log entry %d that this gateway has seen;"
                            + " restore the newer store, or delete %s to accept the loss of the later writes")
                    .formatted(blobs, head.number(), folder));
        }
        return true;
    }

    /** From the newest sound checkpoint, or else from nothing. */
    private void restore(Survey survey) throws IOException {
        for (long number : survey.checkpointsNewestFirst()) {
            state.clear();
            try {
                finishRestore(checkpoints.read(number, state::apply));
                return;
            } catch (DamageException e) {
                LOG.warn("Passing over a checkpoint: {}", e.getMessage());
                skippedCheckpoint = true;
            }
        }
        state.clear();
        finishRestore(origin);
    }

    private void finishRestore(Position head) throws IOException {
        state.apply(OwnRows.originAt(origin), OwnRows.headAt(head));
    }

    /** The entry is not applied yet, as it may turn out to be no part of the log. */
    private Entry takeOver(Survey survey) throws IOException {
        Knock knock = new Knock(blobs);
        for (boolean knocked = false; ; knocked = true) {
            Position head = log.replay(state);
            if (head.number() < survey.last()) {
                throw new DamageException(Log.NAMES.name(head.number() + 1) + " is missing");
            }
            Log.Draft takeover = log.draft(head, OwnRows.takeoverAt(head.number() + 1));
            if (takeover.append()) {
                if (knocked) {
                    knock.take();
                }
                return takeover.entry;
            }
            knock.leave();
        }
    }
}
