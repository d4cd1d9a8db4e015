package dev.crimp.reduction.delta;

import dev.crimp.reduction.wire.Slice;
import dev.crimp.reduction.wire.WireWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Encodes chunks against windows of candidate bases. One thread uses it at a time. */
public final class DeltaEncoder {
    /**
     * A delta and how it lies in its window.
     *
     * @param bases the places in the window of the chunks that it copies from, which alone are its bases
     * @param resume where in the window the bytes after the chunk would be expected
     */
    public record Encoded(Delta delta, List<Integer> bases, int resume) {}

    private final CopyFinder finder = new CopyFinder();
    private final Copies copies = new Copies();

    /**
     * Encodes a chunk, or returns null if that takes more than {@code literalLimit} literal bytes.
     *
     * @param expected where in the window, laid end to end, the chunk probably starts
     */
    public @Nullable Encoded encode(Slice chunk, List<Slice> window, int expected, int literalLimit) {
        if (!finder.find(chunk, window, expected, literalLimit, copies)) {
            return null;
        }
        int[] ends = new int[window.size()];
        Arrays.setAll(ends, i -> window.get(i).length() + (i == 0 ? 0 : ends[i - 1]));
        boolean[] used = new boolean[ends.length];
        int longest = 0;
        for (int copy = 0; copy < copies.count(); copy++) {
            int source = copies.source(copy);
            Arrays.fill(used, baseAt(ends, source), baseAt(ends, source + copies.length(copy) - 1) + 1, true);
            // A short last copy is often a chance match, which says nothing of where the data goes on.
            longest = copies.length(copy) >= Math.min(64, copies.length(longest)) ? copy : longest;
        }
        List<Integer> bases = new ArrayList<>(ends.length);
        int[] unusedBefore = new int[ends.length];
        for (int i = 0, unused = 0; i < ends.length; i++) {
            unusedBefore[i] = unused;
            if (used[i]) {
                bases.add(i);
            } else {
                unused += window.get(i).length();
            }
        }
        int resume = copies.source(longest) - copies.target(longest) + chunk.length();
        return new Encoded(write(chunk, ends, unusedBefore), bases, resume);
    }

    private Delta write(Slice chunk, int[] ends, int[] unusedBefore) {
        WireWriter instructions = new WireWriter(4 * copies.count() + 16);
        WireWriter literals = new WireWriter(chunk.length() - copies.covered());
        int written = 0;
        int previousEnd = 0;
        for (int copy = 0; copy < copies.count(); copy++) {
            int literalCount = copies.target(copy) - written;
            int source = copies.source(copy) - unusedBefore[baseAt(ends, copies.source(copy))];
            int length = copies.length(copy);
            literals.raw(chunk.array(), chunk.offset() + written, literalCount);
            instructions.varint(literalCount).varint(length).signed((long) source - previousEnd - literalCount);
            written += literalCount + length;
            previousEnd = source + length;
        }
        if (written < chunk.length()) {
            instructions.varint(chunk.length() - written);
            literals.raw(chunk.array(), chunk.offset() + written, chunk.length() - written);
        }
        return new Delta(instructions.slice(), literals.slice());
    }

    private static int baseAt(int[] ends, int position) {
        int base = 0;
        while (position >= ends[base]) {
            base++;
        }
        return base;
    }
}
