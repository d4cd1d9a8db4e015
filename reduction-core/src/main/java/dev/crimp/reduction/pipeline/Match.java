package dev.crimp.reduction.pipeline;

import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.delta.Delta;
import dev.crimp.reduction.delta.DeltaEncoder;
import dev.crimp.reduction.wire.Slice;
import java.util.List;

/** A delta, and the window that it was found in. */
record Match(Window window, DeltaEncoder.Encoded encoded) {
    /** Instructions hardly compress, and literals do. */
    private static final int INSTRUCTION_COST = 3;

    Delta delta() {
        return encoded.delta();
    }

    /** The delta's size in bytes of uncompressed content. */
    int cost() {
        return delta().literals().length()
                + INSTRUCTION_COST * delta().instructions().length();
    }

    List<ChunkNumber> bases() {
        return encoded.bases().stream().map(window.chunks()::get).toList();
    }

    List<Slice> baseBytes() {
        return encoded.bases().stream().map(window.bytes()::get).toList();
    }

    /** Where the content after the chunk is expected. */
    Place resume() {
        return window.placeAt(encoded.resume());
    }
}
