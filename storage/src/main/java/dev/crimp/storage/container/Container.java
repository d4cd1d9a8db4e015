package dev.crimp.storage.container;

import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.Slice;
import dev.crimp.reduction.wire.WireReader;
import dev.crimp.reduction.wire.WireWriter;
import java.util.HexFormat;

/**
 * What it takes to read from a container: its name, its header, and which chunks it has.
 *
 * @param first the number of its first chunk; the rest follow without a gap
 */
public record Container(String id, Slice header, int size, ChunkNumber first, int chunks) {
    public static final String PREFIX = "data/";

    static final int ID_SIZE = 16;

    public String name() {
        return PREFIX + id;
    }

    public ChunkNumber last() {
        return first.plus(chunks - 1L);
    }

    public WireWriter write(WireWriter out) {
        return out.raw(HexFormat.of().parseHex(id))
                .bytes(header)
                .varint(size)
                .u64(first.value())
                .varint(chunks);
    }

    public static Container read(WireReader in) throws DamageException {
        return new Container(
                HexFormat.of().formatHex(in.raw(ID_SIZE).copy()),
                Slice.of(in.bytes()),
                in.count(Integer.MAX_VALUE),
                new ChunkNumber(in.u64()),
                in.count(Integer.MAX_VALUE));
    }
}
