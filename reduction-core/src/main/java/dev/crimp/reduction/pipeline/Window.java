package dev.crimp.reduction.pipeline;

import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.wire.Slice;
import java.util.List;

/**
 * Stored chunks that a new one is encoded against.
 *
 * @param expected where in their bytes, laid end to end, the new chunk probably starts
 */
record Window(List<ChunkNumber> chunks, List<Slice> bytes, int expected) {
    /** The place that lies {@code position} bytes into the window. */
    Place placeAt(int position) {
        int index = 0;
        int offset = Math.max(0, position);
        while (index < chunks.size() - 1 && offset >= bytes.get(index).length()) {
            offset -= bytes.get(index++).length();
        }
        return new Place(chunks.get(index), offset, true);
    }
}
