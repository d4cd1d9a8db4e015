package dev.crimp.reduction.pipeline;

import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.frame.StoredChunk;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The ancestors to fall back on when deltas nest too deep: whole chunks, and shallow deltas that brought so much new
 * data that storing it again would hurt. Later versions can build on a delta against these for a while.
 */
final class Landmarks {
    private static final int DEEPEST = Ancestry.DEPTH_LIMIT / 2;
    private static final double LARGE = 1.0 / 8;
    private static final int MOST = 12;

    private final ChunkSource source;
    private final Ancestry ancestry;
    private final Set<ChunkNumber> seen = new HashSet<>();
    private final List<ChunkNumber> found = new ArrayList<>();

    private Landmarks(ChunkSource source) {
        this.source = source;
        this.ancestry = new Ancestry(source);
    }

    static List<ChunkNumber> of(List<ChunkNumber> chunks, ChunkSource source) throws IOException {
        Landmarks landmarks = new Landmarks(source);
        landmarks.visit(chunks);
        return landmarks.found;
    }

    private void visit(List<ChunkNumber> chunks) throws IOException {
        for (ChunkNumber number : chunks) {
            if (found.size() < MOST && seen.add(number)) {
                StoredChunk chunk = source.load(number);
                if (ancestry.add(number) <= DEEPEST
                        && chunk.encodedSize() >= LARGE * (int) chunk.entry().size()) {
                    found.add(number);
                } else {
                    visit(chunk.entry().references());
                }
            }
        }
    }
}
