package dev.crimp.reduction.pipeline;

import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.delta.DeltaEncoder;
import dev.crimp.reduction.frame.Compression;
import dev.crimp.reduction.wire.Slice;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tries windows for one chunk, and keeps the cheapest delta. */
final class BaseSearch {
    /** A delta that costs more of its chunk's size is given up before it is finished. */
    private static final double HOPELESS = 0.8;
    /** A delta that costs less is taken without looking further, and without a trial compression. */
    private static final double GOOD = 1.0 / 16;
    /** A whole chunk compresses better in its frame than alone, and is cheaper to read, so a delta must win clearly. */
    private static final double WORTHWHILE = 0.7;

    /** About what zstd leaves of instructions. */
    private static final double PACKED_INSTRUCTIONS = 0.7;

    private final DeltaEncoder encoder;
    private final Slice chunk;
    private final Set<ChunkNumber> tried = new HashSet<>();
    private @Nullable Match best;

    BaseSearch(DeltaEncoder encoder, Slice chunk) {
        this.encoder = encoder;
        this.chunk = chunk;
    }

    void attempt(@Nullable Window window) {
        if (window == null || !tried.addAll(window.chunks())) {
            return;
        }
        int costToBeat = best == null ? (int) (HOPELESS * chunk.length()) : best.cost();
        DeltaEncoder.Encoded encoded = encoder.encode(chunk, window.bytes(), window.expected(), costToBeat);
        Match match = encoded == null ? null : new Match(window, encoded);
        if (match != null && match.cost() < costToBeat) {
            best = match;
        }
    }

    boolean hasTried(ChunkNumber base) {
        return tried.contains(base);
    }

    boolean isSatisfied() {
        return best != null && best.cost() <= GOOD * chunk.length();
    }

    @Nullable
    Match best() {
        return best;
    }

    /** The best delta, if it takes less room than the whole chunk once both are compressed. */
    @Nullable
    Match worthwhile() {
        if (best == null || isSatisfied()) {
            return best;
        }
        Slice literals = best.delta().literals();
        double roomForLiterals = WORTHWHILE * Compression.estimate(chunk)
                - PACKED_INSTRUCTIONS * best.delta().instructions().length();
        boolean wins = literals.length() < roomForLiterals
                || (roomForLiterals > 0 && Compression.estimate(literals) < roomForLiterals);
        return wins ? best : null;
    }
}
