package dev.crimp.storage.meta;

import dev.crimp.reduction.wire.WireReader;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** What a query or a transaction sees. */
public interface MetaReader {
    byte @Nullable [] get(byte[] key) throws IOException;

    /** The keys that start with {@code prefix}, in order. The cursor ends with its transaction, and needs no closing. */
    Cursor scan(byte[] prefix) throws IOException;

    /** The sum of all that {@link MetaWriter#add} has added to this key. */
    default long counter(byte[] key) throws IOException {
        byte[] value = get(key);
        return value == null ? 0 : new WireReader(value).signed();
    }
}
