package dev.crimp.storage.log;

import static com.google.common.base.Preconditions.checkArgument;

import dev.crimp.storage.meta.Cursor;
import dev.crimp.storage.meta.MetaReader;
import dev.crimp.storage.meta.MetaWriter;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Changes laid over what a reader sees. */
record Overlay(Changes changes, MetaReader below) implements MetaWriter {
    @Override
    public byte @Nullable [] get(byte[] key) throws IOException {
        byte[] value = changes.rows().get(key);
        if (value == null) {
            return below.get(key);
        }
        return Changes.isDeletion(value) ? null : value;
    }

    @Override
    public Cursor scan(byte[] prefix) throws IOException {
        return new OverlayCursor(changes, below.scan(prefix), KeyRange.startingWith(prefix));
    }

    @Override
    public void put(byte[] key, byte[] value) {
        changes.put(checked(key), value);
    }

    @Override
    public void delete(byte[] key) {
        changes.delete(checked(key));
    }

    private static byte[] checked(byte[] key) {
        checkArgument(key.length > 0 && key[0] != 0, "a key is not empty and does not start with a zero byte");
        return key;
    }
}
