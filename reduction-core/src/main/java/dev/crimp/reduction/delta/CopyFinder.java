package dev.crimp.reduction.delta;

import dev.crimp.reduction.wire.Slice;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/**
 * Finds the stretches of a target that also stand in a window. Most edits leave the two aligned, so it tries the current
 * diagonal (source minus target position) first, and hashes the window only when that fails.
 */
final class CopyFinder {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private static final int WORD = Long.BYTES;
    private static final int STRIDE = 4;
    private static final int TABLE_BITS = 13;
    /** How far past a difference the diagonal is tried alone. */
    private static final int DIAGONAL_REACH = 24;
    /** A copy along the diagonal this long is taken without looking for a better one. */
    private static final int CONVINCING = 128;
    /** A shorter copy costs more than its bytes do as compressed literals. */
    private static final int SHORTEST_COPY = 6;
    /** What leaving the diagonal costs, in literal bytes. */
    private static final int JUMP_COST = 10;

    private final int[] table = new int[1 << TABLE_BITS];
    private boolean hashed;

    private byte[] window = new byte[0];
    private int windowSize;
    private byte[] target = new byte[0];
    private int targetStart;
    private int targetEnd;

    private int bestStart;
    private int bestEnd;
    private int bestDiagonal;
    private int bestGain;

    /**
     * Fills {@code copies}, with target positions that count from the start of the slice.
     *
     * @param expected where in the window the target probably starts
     * @return false, early, if more than {@code literalLimit} bytes stay uncovered
     */
    boolean find(Slice chunk, List<Slice> bases, int expected, int literalLimit, Copies copies) {
        load(chunk, bases);
        copies.clear();
        int diagonal = expected - targetStart;
        int position = targetStart;
        while (position < targetEnd) {
            int allowance = literalLimit - (position - targetStart - copies.covered());
            if (!findNext(position, diagonal, Math.min(targetEnd - WORD, position + allowance))) {
                break;
            }
            diagonal = bestDiagonal;
            copies.add(bestStart - targetStart, bestStart + diagonal, bestEnd - bestStart);
            position = bestEnd;
        }
        return copies.count() > 0 && chunk.length() - copies.covered() <= literalLimit;
    }

    private void load(Slice chunk, List<Slice> bases) {
        target = chunk.array();
        targetStart = chunk.offset();
        targetEnd = chunk.end();
        hashed = false;
        windowSize = 0;
        for (Slice base : bases) {
            if (window.length < windowSize + base.length()) {
                window = Arrays.copyOf(window, 2 * (windowSize + base.length()));
            }
            System.arraycopy(base.array(), base.offset(), window, windowSize, base.length());
            windowSize += base.length();
        }
    }

    /** Sets the best copy that gets past {@code gap}, the first uncovered byte, probing no further than {@code last}. */
    private boolean findNext(int gap, int diagonal, int last) {
        bestGain = 0;
        int stop = last;
        for (int at = gap; at <= Math.min(last, gap + DIAGONAL_REACH); at++) {
            if (onDiagonal(at, diagonal) && consider(at, diagonal, gap, 0)) {
                if (bestGain >= CONVINCING || bestEnd == targetEnd) {
                    return true;
                }
                stop = Math.min(last, at + STRIDE);
                break;
            }
        }
        hashWindow();
        // In repetitive data only the words that straddle the difference tell one place from another.
        for (int at = Math.max(targetStart, gap - WORD + 1); at <= stop; at += step(at - gap)) {
            long word = (long) LONGS.get(target, at);
            int source = table[slot(word)];
            boolean found = source + WORD <= windowSize
                    && (long) LONGS.get(window, source) == word
                    && source - at != diagonal
                    && consider(at, source - at, gap, JUMP_COST);
            found |= at > gap + DIAGONAL_REACH && onDiagonal(at, diagonal) && consider(at, diagonal, gap, 0);
            if (found) {
                stop = Math.min(stop, Math.max(at, gap) + STRIDE);
            }
        }
        return bestGain > 0;
    }

    /** Long gaps are crossed in longer steps, which still meet every position modulo the stride. */
    private static int step(int distance) {
        return distance < 128 ? 1 : 1 + STRIDE * Math.min(3, distance >> 7);
    }

    private boolean onDiagonal(int at, int diagonal) {
        int source = at + diagonal;
        return source >= 0
                && source + Integer.BYTES <= windowSize
                && (int) INTS.get(window, source) == (int) INTS.get(target, at);
    }

    /** Extends a match both ways, and keeps it if it is the best so far. */
    private boolean consider(int at, int diagonal, int gap, int cost) {
        int most = Math.min(targetEnd - at, windowSize - (at + diagonal));
        int differs = Arrays.mismatch(target, at, at + most, window, at + diagonal, at + diagonal + most);
        int end = at + (differs < 0 ? most : differs);
        int start = extendBack(at, diagonal, gap);
        int gain = end - Math.max(start, gap) - cost - SHORTEST_COPY + 1;
        if (gain <= bestGain) {
            return false;
        }
        bestGain = gain;
        bestStart = start <= gap ? extendBack(start, diagonal, targetStart) : start;
        bestEnd = end;
        bestDiagonal = diagonal;
        return true;
    }

    private int extendBack(int from, int diagonal, int floor) {
        int lowest = Math.max(floor, -diagonal);
        int start = from;
        while (start - WORD >= lowest
                && (long) LONGS.get(target, start - WORD) == (long) LONGS.get(window, start - WORD + diagonal)) {
            start -= WORD;
        }
        while (start > lowest && target[start - 1] == window[start - 1 + diagonal]) {
            start--;
        }
        return start;
    }

    private void hashWindow() {
        if (!hashed) {
            hashed = true;
            Arrays.fill(table, 0);
            for (int at = 0; at <= windowSize - WORD; at += STRIDE) {
                table[slot((long) LONGS.get(window, at))] = at;
            }
        }
    }

    private static int slot(long word) {
        return (int) ((word * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - TABLE_BITS));
    }
}
