package dev.crimp.storage.meta;

import dev.crimp.reduction.wire.WireWriter;
import java.io.IOException;

/** What a transaction can do. It reads its own writes, and never changes an array that it has passed or been given. */
public interface MetaWriter extends MetaReader {
    void put(byte[] key, byte[] value) throws IOException;

    void delete(byte[] key) throws IOException;

    /** Changes a counter. */
    default void add(byte[] key, long amount) throws IOException {
        put(key, new WireWriter().signed(counter(key) + amount).toBytes());
    }
}
