package dev.crimp.reduction.pipeline;

import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.frame.StoredChunk;
import dev.crimp.reduction.recipe.Entries;
import java.io.IOException;
import java.util.Collection;

/** The stored chunks of one domain. Any thread may call it. */
public interface ChunkSource extends Entries {
    StoredChunk load(ChunkNumber number) throws IOException;

    /** Says that these chunks will be loaded soon, the first ones first. It does not wait for their bytes. */
    void prefetch(Collection<ChunkNumber> numbers) throws IOException;
}
