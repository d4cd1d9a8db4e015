package dev.crimp.reduction.pipeline;

import com.google.common.collect.ImmutableList;
import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.chunk.Sketch;
import dev.crimp.reduction.frame.Entry;
import dev.crimp.reduction.recipe.Entries;
import dev.crimp.reduction.wire.Slice;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the stored chunks that a new one may be encoded against. */
record Windows(Entries entries, ChunkIndex index, Rebuilder rebuilder) {
    private static final int MOST_CHUNKS = 6;

    /** How far past the expected end a window reaches, for content from which something was removed. */
    private static final int SLACK = 1024;
    /** Chunks that end in this many equal bytes were cut at the same place. */
    private static final int TAIL = 32;
    /** Recipe nodes take numbers between the data chunks, a few in a row at most. */
    private static final int NODES_SKIPPED = 4;

    /** The window that should hold {@code chunk} if it continues from the place, or null if nothing is there. */
    @Nullable
    Window from(Place place, Slice chunk) throws IOException {
        ChunkNumber current = place.chunk();
        ChunkNumber before = place.exact() ? null : neighbour(current, -1);
        int offset = place.offset();
        while (offset >= size(current)) {
            offset -= size(current);
            before = place.exact() ? null : current;
            current = after(current);
            if (current == null) {
                return null;
            }
        }
        List<ChunkNumber> chunks = new ArrayList<>();
        if (before != null) {
            chunks.add(before);
        }
        for (int reach = -offset; current != null; current = after(current)) {
            chunks.add(current);
            reach += size(current);
            if (chunks.size() == MOST_CHUNKS
                    || reach >= chunk.length() + SLACK
                    || (reach >= chunk.length() - SLACK && endsAlike(rebuilder.bytes(current), chunk))) {
                break;
            }
        }
        return of(chunks, offset + (before == null ? 0 : size(before)));
    }

    /** The window around the untried chunk that shares the most super-features, and of those the newest. */
    @Nullable
    Window similarTo(Sketch sketch, Predicate<ChunkNumber> tried, Slice chunk) throws IOException {
        List<ChunkNumber> hints = index.similarTo(sketch);
        Comparator<ChunkNumber> shared = Comparator.comparingInt(hint -> Collections.frequency(hints, hint));
        for (ChunkNumber hint : ImmutableList.sortedCopyOf(shared.thenComparing(Comparator.naturalOrder()), hints)
                .reverse()) {
            if (!tried.test(hint) && isData(hint)) {
                return from(new Place(hint, 0, false), chunk);
            }
        }
        return null;
    }

    Window of(List<ChunkNumber> chunks, int expected) throws IOException {
        List<Slice> bytes = new ArrayList<>(chunks.size());
        for (ChunkNumber number : chunks) {
            bytes.add(rebuilder.bytes(number));
        }
        return new Window(chunks, bytes, expected);
    }

    /** Whether a hint names a data chunk of this domain. */
    private boolean isData(ChunkNumber hint) throws IOException {
        Entry entry = entries.find(hint);
        return entry != null && !(entry instanceof Entry.Node);
    }

    /** Follows the latest content that had the chunk, which leads to the newest version of what comes next. */
    private @Nullable ChunkNumber after(ChunkNumber number) throws IOException {
        ChunkNumber successor = index.successorOf(number);
        return successor != null && isData(successor) ? successor : neighbour(number, 1);
    }

    private @Nullable ChunkNumber neighbour(ChunkNumber number, int direction) throws IOException {
        for (long distance = 1; distance <= NODES_SKIPPED + 1; distance++) {
            ChunkNumber candidate = number.plus(distance * direction);
            Entry entry = entries.find(candidate);
            if (!(entry instanceof Entry.Node)) {
                return entry == null ? null : candidate;
            }
        }
        return null;
    }

    private int size(ChunkNumber number) throws IOException {
        return Math.toIntExact(entries.get(number).size());
    }

    private static boolean endsAlike(Slice a, Slice b) {
        int count = Math.min(TAIL, Math.min(a.length(), b.length()));
        return a.slice(a.length() - count, count).sameBytes(b.slice(b.length() - count, count));
    }
}
