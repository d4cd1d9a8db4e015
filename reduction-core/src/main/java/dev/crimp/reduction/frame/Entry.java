package dev.crimp.reduction.frame;

import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.chunk.Fingerprint;
import dev.crimp.reduction.chunk.Sketch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a listing says of one chunk: enough to plan a read or a collection without the chunk's bytes. */
public sealed interface Entry {
    Fingerprint fingerprint();

    /** The bytes of content that the chunk stands for. */
    long size();

    /** The chunks that this one cannot be read without. */
    List<ChunkNumber> references();

    /** Null for nodes, and for data that is not worth finding by similarity. */
    default @Nullable Sketch sketch() {
        return null;
    }

    /** The super-features under which the chunk can be found as a base. */
    default List<Long> features() {
        Sketch sketch = sketch();
        return sketch == null ? List.of() : sketch.features();
    }

    /** Data that stands in its frame as it is. */
    record Whole(
            Fingerprint fingerprint, long size, @Nullable Sketch sketch) implements Entry {
        @Override
        public List<ChunkNumber> references() {
            return List.of();
        }
    }

    /** Data stored as a delta; the references are its bases. */
    record Derived(
            Fingerprint fingerprint, long size, @Nullable Sketch sketch, List<ChunkNumber> references)
            implements Entry {}

    /** A node of a recipe; the references are its children, and it has no bytes of its own. */
    record Node(Fingerprint fingerprint, long size, List<ChunkNumber> references) implements Entry {
        /** The child that follows each child, where that is not simply the next by number. */
        public Map<ChunkNumber, ChunkNumber> jumps() {
            Map<ChunkNumber, ChunkNumber> jumps = new HashMap<>();
            for (int i = 1; i < references.size(); i++) {
                if (references.get(i).minus(references.get(i - 1)) != 1) {
                    jumps.put(references.get(i - 1), references.get(i));
                }
            }
            return jumps;
        }
    }
}
