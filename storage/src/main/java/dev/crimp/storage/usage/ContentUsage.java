package dev.crimp.storage.usage;

import dev.crimp.storage.meta.MetaReader;
import dev.crimp.storage.meta.MetaWriter;
import java.io.IOException;

/**
 * The size of all stored chunks after each stage.
 *
 * @param uniqueBytes after deduplication
 * @param deltaBytes after deltas too
 * @param compressedBytes after zstd too
 * @param containerBytes with tables of contents, tags and padding
 */
public record ContentUsage(long uniqueBytes, long deltaBytes, long compressedBytes, long containerBytes) {
    private static final byte[] UNIQUE = {'U', 'u'};
    private static final byte[] DELTA = {'U', 'd'};
    private static final byte[] COMPRESSED = {'U', 'z'};
    private static final byte[] CONTAINERS = {'U', 'c'};

    public static ContentUsage read(MetaReader reader) throws IOException {
        return new ContentUsage(
                reader.counter(UNIQUE), reader.counter(DELTA), reader.counter(COMPRESSED), reader.counter(CONTAINERS));
    }

    public void addTo(MetaWriter transaction) throws IOException {
        transaction.add(UNIQUE, uniqueBytes);
        transaction.add(DELTA, deltaBytes);
        transaction.add(COMPRESSED, compressedBytes);
        transaction.add(CONTAINERS, containerBytes);
    }
}
