package dev.crimp.reduction.pipeline;

import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.chunk.Fingerprint;
import dev.crimp.reduction.frame.Entry;
import dev.crimp.reduction.recipe.Entries;
import dev.crimp.reduction.wire.DamageException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds stored chunks that a recipe can rely on. It believes the index only where the chunks' own entries agree. */
record Deduplicator(ChunkIndex index, Entries entries) {
    /** For each fingerprint, a data chunk that has it and all its bases, or null. */
    List<@Nullable ChunkNumber> findData(List<Fingerprint> fingerprints) throws IOException {
        List<@Nullable ChunkNumber> found = new ArrayList<>(index.equalTo(fingerprints));
        Ancestry present = new Ancestry(entries);
        for (int i = 0; i < found.size(); i++) {
            ChunkNumber hint = found.get(i);
            if (hint != null && !isUsable(hint, fingerprints.get(i), present)) {
                found.set(i, null);
            }
        }
        return found;
    }

    /** A node with the very same children, or null. One with other chunks of the same content may lead to lost ones. */
    @Nullable
    ChunkNumber findNode(Entry.Node node) throws IOException {
        ChunkNumber hint = index.equalTo(List.of(node.fingerprint())).getFirst();
        try {
            return hint != null && node.equals(entries.find(hint)) ? hint : null;
        } catch (DamageException e) {
            return null;
        }
    }

    private boolean isUsable(ChunkNumber number, Fingerprint fingerprint, Ancestry present) throws IOException {
        try {
            Entry entry = entries.find(number);
            if (entry == null || !entry.fingerprint().equals(fingerprint)) {
                return false;
            }
            for (ChunkNumber base : entry.references()) {
                present.add(base);
            }
            return true;
        } catch (DamageException e) {
            return false; // Storing the chunk again is the safe answer.
        }
    }
}
