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

/** Finds stored chunks by fingerprint. It believes the index only where the chunk's own entry agrees. */
record Deduplicator(ChunkIndex index, Entries entries) {
    /** For each fingerprint, the chunk that has it, or null. */
    List<@Nullable ChunkNumber> find(List<Fingerprint> fingerprints) throws IOException {
        List<@Nullable ChunkNumber> found = new ArrayList<>(index.equalTo(fingerprints));
        for (int i = 0; i < found.size(); i++) {
            ChunkNumber hint = found.get(i);
            if (hint != null && !has(hint, fingerprints.get(i))) {
                found.set(i, null);
            }
        }
        return found;
    }

    private boolean has(ChunkNumber number, Fingerprint fingerprint) throws IOException {
        try {
            Entry entry = entries.find(number);
            return entry != null && entry.fingerprint().equals(fingerprint);
        } catch (DamageException e) {
            return false; // Storing the chunk again is the safe answer.
        }
    }
}
