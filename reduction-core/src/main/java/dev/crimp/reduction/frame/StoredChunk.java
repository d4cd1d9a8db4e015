package dev.crimp.reduction.frame;

import dev.crimp.reduction.delta.Delta;
import dev.crimp.reduction.wire.Slice;

/**
 * A chunk as a frame holds it.
 *
 * @param literals all of a whole chunk, or the literals of a delta
 * @param instructions empty unless it is a delta
 */
public record StoredChunk(Entry entry, Slice literals, Slice instructions) {
    public static StoredChunk whole(Entry.Whole entry, Slice bytes) {
        return new StoredChunk(entry, bytes, Slice.EMPTY);
    }

    public static StoredChunk derived(Entry.Derived entry, Delta delta) {
        return new StoredChunk(entry, delta.literals(), delta.instructions());
    }

    public static StoredChunk node(Entry.Node entry) {
        return new StoredChunk(entry, Slice.EMPTY, Slice.EMPTY);
    }

    public Delta delta() {
        return new Delta(instructions, literals);
    }

    /** Its size before compression. */
    public int encodedSize() {
        return literals.length() + instructions.length();
    }
}
