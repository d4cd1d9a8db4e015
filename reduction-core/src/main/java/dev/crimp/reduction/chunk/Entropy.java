package dev.crimp.reduction.chunk;

import dev.crimp.reduction.wire.Slice;

/** Tells data that was compressed or encrypted before it came, from a sample. A wrong answer costs only time or space. */
public final class Entropy {
    private static final int SAMPLES = 1024;
    /** A quarter more equal pairs than random bytes have, which is over ten standard deviations. */
    private static final int MOST_PAIRS = SAMPLES * (SAMPLES - 1) / 2 / 256 * 5 / 4;

    private Entropy() {}

    public static boolean looksRandom(Slice data) {
        if (data.length() < SAMPLES) {
            return false;
        }
        int[] counts = new int[256];
        int pairs = 0;
        for (int sample = 0; sample < SAMPLES && pairs <= MOST_PAIRS; sample++) {
            pairs += counts[data.array()[data.offset() + (int) ((long) sample * data.length() / SAMPLES)] & 0xFF]++;
        }
        return pairs <= MOST_PAIRS;
    }
}
