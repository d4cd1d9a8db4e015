package dev.crimp.reduction.recipe;

import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.chunk.Fingerprint;
import dev.crimp.reduction.chunk.Fingerprinter;
import dev.crimp.reduction.frame.Entry;
import dev.crimp.reduction.wire.WireWriter;
import java.util.List;

/** A chunk as its parent in a recipe sees it: data, or a node with {@code size} bytes of data below it. */
public record Child(ChunkNumber number, Fingerprint fingerprint, long size) {
    public static Child of(ChunkNumber number, Entry entry) {
        return new Child(number, entry.fingerprint(), entry.size());
    }

    public static Child rootOf(Recipe recipe) {
        return new Child(recipe.root(), recipe.fingerprint(), recipe.size());
    }

    /** A node's fingerprint covers its children's content and not their numbers, so equal content gives equal nodes. */
    static Fingerprint digest(List<Child> children, Fingerprinter nodes) {
        WireWriter digested = new WireWriter(children.size() * (Fingerprint.SIZE + Long.BYTES));
        children.forEach(child -> child.fingerprint.write(digested).u64(child.size));
        return nodes.of(digested.slice());
    }
}
