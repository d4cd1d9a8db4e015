package dev.crimp.reduction.pipeline;

import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.recipe.Entries;
import dev.crimp.reduction.wire.DamageException;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The chunks that it takes to rebuild some chunks, themselves included, and how deep their deltas nest. */
final class Ancestry {
    /** No chunk lies under more deltas than this. */
    static final int DEPTH_LIMIT = 8;
    /** No chunk needs more chunks than this, however its bases fan out. */
    static final int SIZE_LIMIT = 32;

    private final Entries entries;
    private final Map<ChunkNumber, Integer> depths = new LinkedHashMap<>();

    Ancestry(Entries entries) {
        this.entries = entries;
    }

    /** Adds a chunk and returns its depth, which is 0 for a whole one. */
    int add(ChunkNumber number) throws IOException {
        return add(number, 0);
    }

    /** Bases come before the deltas on them. */
    Set<ChunkNumber> chunks() {
        return depths.keySet();
    }

    private int add(ChunkNumber number, int above) throws IOException {
        Integer known = depths.get(number);
        if (known != null) {
            return known;
        }
        if (above > DEPTH_LIMIT) {
            throw new DamageException("chunk " + number + " lies under too many deltas");
        }
        int depth = 0;
        for (ChunkNumber base : entries.get(number).references()) {
            depth = Math.max(depth, add(base, above + 1) + 1);
        }
        depths.put(number, depth);
        return depth;
    }
}
