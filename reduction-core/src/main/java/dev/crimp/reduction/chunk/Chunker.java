package dev.crimp.reduction.chunk;

import dev.crimp.reduction.wire.Slice;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** FastCDC with normalized chunking: a cut depends only on the 64 bytes before it and on the gear table. */
public final class Chunker {
    static final int GEAR_BYTES = 256 * Long.BYTES;

    private static final int NORMALIZATION = 2;

    private final long[] gear = new long[256];
    private final Chunking sizes;
    private final long strictMask;
    private final long looseMask;

    Chunker(Chunking sizes, byte[] gearBytes) {
        ByteBuffer.wrap(gearBytes).asLongBuffer().get(gear);
        this.sizes = sizes;
        int bits = Integer.numberOfTrailingZeros(sizes.average());
        strictMask = -1L << (Long.SIZE - bits - NORMALIZATION);
        looseMask = -1L << (Long.SIZE - bits + NORMALIZATION);
    }

    /**
     * The chunks that {@code data} starts with. Unless it is the {@code last} of its content, a tail is left over whose
     * cut would depend on bytes to come.
     */
    public List<Slice> split(Slice data, boolean last) {
        List<Slice> chunks = new ArrayList<>(data.length() / sizes.average() + 1);
        int needed = last ? 1 : sizes.maximum();
        for (int start = data.offset(); data.end() - start >= needed; ) {
            int end = cut(data.array(), start, Math.min(data.end(), start + sizes.maximum()));
            chunks.add(new Slice(data.array(), start, end - start));
            start = end;
        }
        return chunks;
    }

    private int cut(byte[] data, int start, int limit) {
        long[] table = gear;
        int normal = Math.min(limit, start + sizes.average());
        long hash = 0;
        for (int at = start + sizes.minimum(); at < normal; at++) {
            hash = (hash << 1) + table[data[at] & 0xFF];
            if ((hash & strictMask) == 0) {
                return at + 1;
            }
        }
        for (int at = normal; at < limit; at++) {
            hash = (hash << 1) + table[data[at] & 0xFF];
            if ((hash & looseMask) == 0) {
                return at + 1;
            }
        }
        return limit;
    }
}
