package dev.crimp.storage.container;

import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.wire.WireReader;
import dev.crimp.reduction.wire.WireWriter;
import dev.crimp.storage.meta.Cursor;
import dev.crimp.storage.meta.MetaReader;
import dev.crimp.storage.meta.MetaWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The MetaStore's rows on containers. A chunk is in the store exactly when a row here covers its number. */
public final class ContainerMap {
    /** Followed by the container's last chunk number, so that one forward seek finds any chunk. */
    private static final byte[] ROWS = {'C'};

    private ContainerMap() {}

    public static void register(MetaWriter transaction, Container container) throws IOException {
        transaction.put(key(container.last()), container.write(new WireWriter()).toBytes());
    }

    public static @Nullable Container holding(MetaReader reader, ChunkNumber number) throws IOException {
        List<Container> next = from(reader, number, 1);
        return next.isEmpty() || next.getFirst().first().compareTo(number) > 0 ? null : next.getFirst();
    }

    /** The first containers with chunks from {@code number} on. */
    public static List<Container> from(MetaReader reader, ChunkNumber number, int limit) throws IOException {
        Cursor rows = reader.scan(ROWS);
        rows.seek(key(number));
        List<Container> containers = new ArrayList<>();
        while (containers.size() < limit && rows.next()) {
            containers.add(Container.read(new WireReader(rows.value())));
        }
        return containers;
    }

    private static byte[] key(ChunkNumber number) {
        return new WireWriter(9).raw(ROWS).u64(number.value()).toBytes();
    }
}
