package dev.crimp.storage.log;

import static java.util.Objects.requireNonNull;

import dev.crimp.reduction.seal.FormatException;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.storage.blob.BlobStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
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
    private final HighWater highWater;
    /** Damage that this start could do without. */
    private final List<String> bypassed = new ArrayList<>();

    record Outcome(Position head, Survey survey) {}

    Recovery(BlobStore blobs, Log log, Checkpoints checkpoints, State state, Position origin, Path folder) {
        this.blobs = blobs;
        this.log = log;
        this.checkpoints = checkpoints;
        this.state = state;
        this.origin = origin;
        this.folder = folder;
        highWater = new HighWater(folder);
    }

    Outcome run() throws IOException {
        for (int start = 0; start < MOST_STARTS; start++) {
            bypassed.clear();
            Survey survey = new Survey(blobs, checkpoints);
            try {
                prepare(survey);
                Outcome outcome = confirm(takeOver(survey));
                if (outcome != null) {
                    return outcome;
                }
            } catch (DamageException e) {
                if (checkpoints.list().keySet().equals(survey.checkpointsNewestFirst())) {
                    // No race with truncation: a running gateway deletes only after a new checkpoint.
                    bypassed.add(requireNonNull(e.getMessage()));
                    throw new DamageException(
                            "the store in %s is damaged: %s; restore what is missing from a copy"
                                    .formatted(blobs, String.join(", ", bypassed)),
                            e);
                }
            }
        }
        throw new IOException("other gateways keep taking " + blobs + " over; stop them, and start one");
    }

    /** Null if the log goes on past the takeover: after a pause, its number may have been free through truncation. */
    private @Nullable Outcome confirm(Entry takeover) throws IOException {
        Survey survey = new Survey(blobs, checkpoints);
        long number = takeover.position().number();
        if (survey.last() > number || survey.newestCheckpoint() == number) {
            return null;
        }
        if (survey.hasHole()) {
            bypassed.add("the log has a hole");
        }
        if (!bypassed.isEmpty()) {
            LOG.warn("A new checkpoint will make up for damage in {}: {}", blobs, String.join(", ", bypassed));
            state.apply(OwnRows.repairDue());
        }
        takeover.applyTo(state);
        highWater.raise(number);
        return new Outcome(takeover.position(), survey);
    }

    /** Leaves a state from which the log can be replayed. */
    private void prepare(Survey survey) throws IOException {
        Position head = localHead();
        if (head.number() == 0) {
            restore(survey);
            return;
        }
        if (head.number() >= survey.truncationPoint()
                && (head.number() > survey.last() || divergesFrom(head, survey))) {
            throw rolledBack(head.number());
        }
        // Anyone can plant a name, and the state may be the only copy. So it gives way only to what has authenticated.
        for (long number : survey.checkpointsNewestFirst()) {
            if (number > head.number() && read(number, _ -> {}) != null) {
                highWater.raise(number);
                state.clear();
                finishRestore(checkpoints.read(number, state::apply));
                return;
            }
        }
    }

    private Position localHead() throws IOException {
        Position localOrigin = state.read(OwnRows::origin);
        if (localOrigin == null) {
            return origin;
        }
        if (!localOrigin.equals(origin)) {
            throw new IOException(
                    "%s belongs to another store than %s; check the store's address, or delete that folder"
                            .formatted(folder, blobs));
        }
        return state.read(OwnRows::head);
    }

    private boolean divergesFrom(Position head, Survey survey) throws IOException {
        try {
            // A checkpoint overrules its entry, which a late write can replace where writes are unconditional.
            Position stored = survey.checkpointsNewestFirst().contains(head.number())
                    ? checkpoints.position(head.number())
                    : log.read(head.number()).position();
            return !stored.equals(head);
        } catch (DamageException e) {
            // The state has this entry already, and may now be the only copy of it.
            bypassed.add(requireNonNull(e.getMessage()));
            return false;
        }
    }

    private IOException rolledBack(long seen) {
        return new IOException(("%s has been rolled back: it lacks the log entry %d that this gateway has seen;"
                        + " restore the newer store, or delete %s to accept the loss of the later writes")
                .formatted(blobs, seen, folder));
    }

    /** From the newest sound checkpoint, or else from nothing. */
    private void restore(Survey survey) throws IOException {
        for (long number : survey.checkpointsNewestFirst()) {
            state.clear();
            Position head = read(number, state::apply);
            if (head != null) {
                finishRestore(head);
                return;
            }
        }
        state.clear();
        finishRestore(origin);
    }

    /** Null if the checkpoint is damaged. */
    private @Nullable Position read(long checkpoint, Checkpoints.Sink sink) throws IOException {
        try {
            return checkpoints.read(checkpoint, sink);
        } catch (DamageException | FormatException e) {
            bypassed.add(requireNonNull(e.getMessage()));
            return null;
        }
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
            if (head.number() < highWater.get()) {
                throw rolledBack(highWater.get());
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
