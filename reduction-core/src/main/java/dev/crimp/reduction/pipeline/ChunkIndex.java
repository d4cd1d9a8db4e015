package dev.crimp.reduction.pipeline;

import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.chunk.Fingerprint;
import dev.crimp.reduction.chunk.Sketch;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hints for finding stored chunks. A wrong, stale or missing answer costs space and never data. */
public interface ChunkIndex {
    /** For each fingerprint, a chunk that has it, or null. */
    List<@Nullable ChunkNumber> equalTo(List<Fingerprint> fingerprints) throws IOException;

    /** Chunks that share a super-feature with the sketch, once for each that they share. */
    List<ChunkNumber> similarTo(Sketch sketch) throws IOException;

    /** The chunk that came after this one in recent content, or null if that is just the next by number. */
    @Nullable
    ChunkNumber successorOf(ChunkNumber number) throws IOException;
}
