package dev.crimp.reduction.pipeline;

import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.frame.StoredChunk;
import java.io.IOException;
import java.util.List;

/** Takes new chunks of one domain. */
public interface ChunkSink {
    /**
     * Gives each chunk a number, from which the {@link ChunkSource} and {@link ChunkIndex} beside this sink know it at
     * once. A chunk may get the number of an equal one instead. No chunk becomes durable before those added earlier.
     */
    List<ChunkNumber> add(List<StoredChunk> chunks) throws IOException;
}
