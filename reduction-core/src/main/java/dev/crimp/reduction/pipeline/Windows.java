package dev.crimp.reduction.pipeline;

import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.frame.Entry;
import dev.crimp.reduction.recipe.Entries;
import dev.crimp.reduction.wire.Slice;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the stored chunks that lie around a place. */
record Windows(Entries entries, ChunkIndex index, Rebuilder rebuilder) {
    static final int MOST_CHUNKS = 6;

    /** How far past the expected end a window reaches, for content from which something was removed. */
    private static final int SLACK = Integer.getInteger("slack", 1024);
    /** Chunks that end in this many equal bytes were cut at the same place. */
    private static final int TAIL = 32;
    /** Recipe nodes take numbers between the data chunks, a few in a row at most. */
    private static final int NODES_SKIPPED = 4;

    /** The two orders in which stored chunks follow each other. */
    enum Order {
        /** As in the latest content that had them, which leads to the newest version of each chunk. */
        LATEST,
        /** As they were first stored. */
        STORED
    }

    /** The window that should hold {@code chunk} if it continues from the place, or null if nothing is there. */
    @Nullable
    Window from(Place place, Order order, Slice chunk) throws IOException {
        ChunkNumber current = place.chunk();
        ChunkNumber before = place.exact() ? null : neighbour(current, -1);
        int offset = place.offset();
        while (offset >= size(current)) {
            offset -= size(current);
            before = place.exact() ? null : current;
            current = after(current, order);
            if (current == null) {
                return null;
            }
        }
        List<ChunkNumber> chunks = new ArrayList<>();
        if (before != null) {
            chunks.add(before);
        }
        for (int reach = -offset; current != null; current = after(current, order)) {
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

    Window of(List<ChunkNumber> chunks, int expected) throws IOException {
        List<Slice> bytes = new ArrayList<>(chunks.size());
        for (ChunkNumber number : chunks) {
            bytes.add(rebuilder.bytes(number));
        }
        return new Window(chunks, bytes, expected);
    }

    /** Whether a hint names a data chunk of this domain. */
    boolean isData(ChunkNumber hint) throws IOException {
        Entry entry = entries.find(hint);
        return entry != null && !(entry instanceof Entry.Node);
    }

    private @Nullable ChunkNumber after(ChunkNumber number, Order order) throws IOException {
        ChunkNumber successor = order == Order.LATEST ? index.successorOf(number) : null;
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
