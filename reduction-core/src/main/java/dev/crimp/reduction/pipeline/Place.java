package dev.crimp.reduction.pipeline;

import dev.crimp.reduction.chunk.ChunkNumber;

/**
 * A position in stored content, which may lie past the end of the chunk that it counts from.
 *
 * @param exact whether the bytes just before it are known to match the new content
 */
record Place(ChunkNumber chunk, int offset, boolean exact) {}
