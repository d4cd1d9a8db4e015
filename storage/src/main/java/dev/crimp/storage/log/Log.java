package dev.crimp.storage.log;

import static java.util.Objects.requireNonNull;

import dev.crimp.reduction.seal.BlobKind;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.WireReader;
import dev.crimp.reduction.wire.WireWriter;
import dev.crimp.storage.blob.BlobStore;
import dev.crimp.storage.blob.DownstreamException;
import dev.crimp.storage.blob.Series;
import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.Executor;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The log entries downstream. */
final class Log {
    static final Series NAMES = new Series("log/");

    private final BlobStore blobs;
    private final SealedBlobs sealed;
    private final Executor executor;

    Log(BlobStore blobs, SealedBlobs sealed, Executor executor) {
        this.blobs = blobs;
        this.sealed = sealed;
        this.executor = executor;
    }

    /** An entry that is sealed once, so that every attempt to append it sends the same bytes. */
    final class Draft {
        final Entry entry;

        private final String name;
        private final byte[] blob;

        private Draft(Position head, Changes changes) {
            long number = head.number() + 1;
            name = NAMES.name(number);
            WireWriter text = changes.writeTo(new WireWriter().raw(head.hash().asBytes()));
            blob = sealed.seal(BlobKind.LOG_ENTRY, name, text);
            entry = new Entry(new Position(number, SealedBlobs.hash(blob)), head.hash(), changes, blob.length);
        }

        /**
         * Returns whether the entry is in the log, or false if another gateway's has its number. After an exception
         * neither is known, and no read can tell, as the write may yet land: only another attempt settles it.
         */
        boolean append() throws IOException {
            if (blobs.create(name, blob)) {
                return true;
            }
            byte[] found = blobs.get(name, 0, blob.length + 1);
            if (found == null) {
                throw new DownstreamException(
                        DownstreamException.Reason.UNAVAILABLE, name + " is taken but cannot be read; try again", null);
            }
            return Arrays.equals(found, blob);
        }
    }

    Draft draft(Position head, Changes changes) {
        return new Draft(head, changes);
    }

    boolean has(long number) throws IOException {
        return blobs.get(NAMES.name(number), 0, 1) != null;
    }

    Entry read(long number) throws IOException {
        return decode(number, blobs.get(NAMES.name(number)));
    }

    /** Applies the entries after the state's head, up to the first that is absent, and returns the new head. */
    Position replay(State state) throws IOException {
        Position head = state.read(OwnRows::head);
        long first = head.number() + 1;
        try (Prefetch entries =
                new Prefetch(blobs, LongStream.iterate(first, n -> n + 1).mapToObj(NAMES::name), executor)) {
            for (byte[] blob = entries.next(); blob != null; blob = entries.next()) {
                Entry entry = decode(head.number() + 1, blob);
                if (!entry.previous().equals(head.hash())) {
                    throw new DamageException(NAMES.name(head.number() + 1) + " does not follow the entry before it");
                }
                entry.applyTo(state);
                head = entry.position();
            }
        }
        return head;
    }

    /** Deletes the entries before {@code number}, except takeovers: a paused gateway must always run into those. */
    void truncate(long number, State state) throws IOException {
        NAMES.list(blobs, (listed, blob) -> {
            if (listed < number && !state.read(rows -> OwnRows.isTakeover(rows, listed))) {
                blobs.delete(blob.name());
            }
            return listed < number;
        });
    }

    private Entry decode(long number, byte @Nullable [] blob) throws IOException {
        WireReader text = sealed.open(BlobKind.LOG_ENTRY, NAMES.name(number), blob);
        Position position = new Position(number, SealedBlobs.hash(requireNonNull(blob)));
        return new Entry(position, SealedBlobs.readHash(text), Changes.read(text), blob.length);
    }
}
