package dev.crimp.reduction.chunk;

import dev.crimp.reduction.wire.Slice;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Sketches as in Odess: a gear hash picks about one position in 128 by content, each feature is the least of those
 * hashes under its own permutation, and a group of features makes a super-feature.
 */
public final class Sketcher {
    private static final int FEATURES_PER_GROUP = 2;
    private static final int FEATURES = 3 * FEATURES_PER_GROUP;
    private static final int SAMPLE_MASK = -1 << (Integer.SIZE - 7);

    static final int KEY_BYTES = 256 * Integer.BYTES + FEATURES * Long.BYTES;

    private final int[] gear = new int[256];
    private final long[] multipliers = new long[FEATURES];

    Sketcher(byte[] key) {
        ByteBuffer source = ByteBuffer.wrap(key);
        Arrays.setAll(gear, _ -> source.getInt());
        Arrays.setAll(multipliers, _ -> source.getLong() | 1);
    }

    /** Null for a chunk too short or too uniform to have a sampled position. */
    public @Nullable Sketch of(Slice chunk) {
        long[] features = new long[FEATURES];
        Arrays.fill(features, Long.MAX_VALUE);
        int[] table = gear;
        byte[] data = chunk.array();
        int hash = 0;
        for (int at = chunk.offset(), end = chunk.end(); at < end; at++) {
            hash = (hash << 1) + table[data[at] & 0xFF];
            if ((hash & SAMPLE_MASK) == 0) {
                sample(hash, features);
            }
        }
        return features[0] == Long.MAX_VALUE
                ? null
                : new Sketch(group(features, 0), group(features, 1), group(features, 2));
    }

    private void sample(int hash, long[] features) {
        for (int i = 0; i < FEATURES; i++) {
            features[i] = Math.min(features[i], (hash + 1L) * multipliers[i]);
        }
    }

    private long group(long[] features, int group) {
        long mixed = 0;
        for (int i = group * FEATURES_PER_GROUP; i < (group + 1) * FEATURES_PER_GROUP; i++) {
            mixed = (mixed + features[i]) * multipliers[i];
        }
        return mixed >>> (Long.SIZE - 8 * Sketch.FEATURE_SIZE);
    }
}
