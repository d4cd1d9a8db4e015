package dev.crimp.reduction.recipe;

import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.frame.Entry;
import dev.crimp.reduction.wire.DamageException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Looks up what the chunks of one domain are. Any thread may call it. */
public interface Entries {
    /** Null if the domain has no chunk with this number. */
    @Nullable
    Entry find(ChunkNumber number) throws IOException;

    /** The entry of a chunk that something refers to, and that must therefore exist. */
    default Entry get(ChunkNumber number) throws IOException {
        Entry entry = find(number);
        if (entry == null) {
            throw missing(number);
        }
        return entry;
    }

    static DamageException missing(ChunkNumber number) {
        return new DamageException("chunk " + number + " is missing");
    }
}
