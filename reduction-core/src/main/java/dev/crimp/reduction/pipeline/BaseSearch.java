package dev.crimp.reduction.pipeline;

import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.delta.Delta;
import dev.crimp.reduction.delta.DeltaEncoder;
import dev.crimp.reduction.wire.Slice;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tries windows for one chunk, and keeps the cheapest delta that beats storing the chunk whole. */
final class BaseSearch {
    private static final int LIT = Integer.getInteger("lit", 60);
    /** Instructions hardly compress, and literals do. */
    private static final int INSTRUCTION_COST = Integer.getInteger("iw", 3);
    /** A delta under this share of its chunk leaves too little to gain from looking further. */
    private static final int GOOD_ENOUGH = Integer.getInteger("good", 8);

    /** A delta, and the window that it was found in. */
    record Match(Window window, DeltaEncoder.Encoded encoded) {
        List<ChunkNumber> bases() {
            return encoded.bases().stream().map(window.chunks()::get).toList();
        }

        List<Slice> baseBytes() {
            return encoded.bases().stream().map(window.bytes()::get).toList();
        }
    }

    private final DeltaEncoder encoder;
    private final Slice chunk;
    private final Set<ChunkNumber> tried = new HashSet<>();
    private @Nullable Match best;
    private int costToBeat;

    BaseSearch(DeltaEncoder encoder, Slice chunk) {
        this.encoder = encoder;
        this.chunk = chunk;
        this.costToBeat = chunk.length() * LIT / 100;
    }

    void attempt(@Nullable Window window) {
        if (window == null || !tried.addAll(window.chunks())) {
            return;
        }
        DeltaEncoder.Encoded encoded = encoder.encode(chunk, window.bytes(), window.expected(), costToBeat);
        if (encoded != null) {
            Delta delta = encoded.delta();
            int cost = delta.literals().length()
                    + INSTRUCTION_COST * delta.instructions().length();
            if (cost < costToBeat) {
                costToBeat = cost;
                best = new Match(window, encoded);
            }
        }
    }

    boolean hasTried(ChunkNumber base) {
        return tried.contains(base);
    }

    boolean isSatisfied() {
        return best != null && costToBeat <= chunk.length() / GOOD_ENOUGH;
    }

    @Nullable
    Match best() {
        return best;
    }
}
