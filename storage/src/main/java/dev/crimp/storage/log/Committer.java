package dev.crimp.storage.log;

import dev.crimp.storage.blob.DownstreamException;
import dev.crimp.storage.blob.DownstreamException.Reason;
import dev.crimp.storage.meta.FencedException;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns each batch into a log entry, applies it, and only then acknowledges it. Notices when it has been replaced. */
final class Committer {
    private static final Logger LOG = LoggerFactory.getLogger(Committer.class);
    private static final int FAILURES_THAT_MAKE_AN_OUTAGE = 3;
    private static final int POLLS_TO_PAUSE_FOR_A_KNOCK = 3;

    private final CommitQueue queue;
    private final Log log;
    private final State state;
    private final Knock knock;
    private final Duration poll;
    private final CompletableFuture<FencedException> fenced = new CompletableFuture<>();
    private Position head;
    /** The highest number that this gateway has tried to write. Any entry after it is another's. */
    private volatile long claimed;

    private volatile boolean knocked;

    Committer(CommitQueue queue, Log log, State state, Knock knock, Duration poll, Position head) {
        this.queue = queue;
        this.log = log;
        this.state = state;
        this.knock = knock;
        this.poll = poll;
        this.head = head;
        claimed = head.number();
    }

    CompletableFuture<FencedException> fenced() {
        return fenced;
    }

    /** Runs until fenced or interrupted. */
    void commit(Consumer<Entry> onCommit) throws InterruptedException {
        while (!fenced.isDone()) {
            Log.Draft draft = log.draft(head, queue.take());
            if (knocked) {
                Thread.sleep(poll.multipliedBy(POLLS_TO_PAUSE_FOR_A_KNOCK));
                knocked = false;
            }
            claimed = head.number() + 1;
            if (persist(draft)) {
                head = draft.entry.position();
                queue.committed();
                onCommit.accept(draft.entry);
            } else {
                fence();
            }
        }
    }

    /** Looks for a successor, which an idle gateway would never collide with. Runs until fenced or interrupted. */
    void watch() throws InterruptedException {
        while (!fenced.isDone()) {
            long before = claimed;
            Thread.sleep(poll);
            try {
                if (claimed != before) {
                    if (knock.take()) {
                        knocked = true;
                    }
                } else if (log.has(before + 1) && claimed == before) {
                    fence();
                }
            } catch (IOException e) {
                LOG.debug("Cannot look for another gateway: {}", e.getMessage());
            }
        }
    }

    /** Tries for as long as it takes, since an entry that may have landed can neither be dropped nor replaced. */
    private boolean persist(Log.Draft draft) throws InterruptedException {
        for (int failures = 0; !fenced.isDone(); failures++) {
            try {
                if (!draft.append()) {
                    return false;
                }
                draft.entry.applyTo(state);
                if (failures >= FAILURES_THAT_MAKE_AN_OUTAGE) {
                    LOG.info("Writes have resumed");
                }
                return true;
            } catch (IOException e) {
                report(e, failures + 1);
                Thread.sleep(poll.dividedBy(Math.max(1, 32 >> Math.min(failures, 5))));
            }
        }
        return false;
    }

    private void report(IOException failure, int failures) {
        String message = String.valueOf(failure.getMessage());
        if (failures == FAILURES_THAT_MAKE_AN_OUTAGE) {
            LOG.warn("Writes are refused until the log can be written: {}", message);
        }
        if (failures >= FAILURES_THAT_MAKE_AN_OUTAGE) {
            queue.suspend(
                    failure instanceof DownstreamException downstream
                            ? downstream
                            : new DownstreamException(Reason.UNAVAILABLE, message, failure));
        }
    }

    private void fence() {
        FencedException cause =
                new FencedException("another gateway has taken the store over; run only one gateway on a store");
        queue.stop(cause);
        fenced.complete(cause);
    }
}
