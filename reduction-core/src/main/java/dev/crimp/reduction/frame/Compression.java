package dev.crimp.reduction.frame;

import static com.google.common.base.Preconditions.checkArgument;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdException;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.Slice;
import dev.crimp.reduction.wire.WireReader;
import dev.crimp.reduction.wire.WireWriter;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;

/** A stream of bytes under zstd, or as it is where zstd gains nothing. */
public final class Compression {
    /** No stream is longer, so a damaged length cannot exhaust memory. */
    private static final int LIMIT = 64 << 20;

    /** Making a context costs as much as compressing a chunk. Virtual threads are too many to have one each. */
    private static final Queue<ZstdCompressCtx> IDLE =
            new ArrayBlockingQueue<>(2 * Runtime.getRuntime().availableProcessors());

    private Compression() {}

    /** Writes the stream's size, then its stored form, which is compressed exactly when it is shorter. */
    public static void write(Slice plain, int level, WireWriter out) {
        checkArgument(plain.length() <= LIMIT, "a stream of %s bytes", plain.length());
        out.varint(plain.length()).bytes(shortest(plain, level));
    }

    /** About how many bytes the stream takes once compressed. */
    public static int estimate(Slice plain) {
        return shortest(plain, 1).length();
    }

    public static Slice read(WireReader in) throws DamageException {
        int size = in.count(LIMIT);
        Slice stored = in.slice();
        if (stored.length() == size) {
            return stored;
        }
        byte[] plain = new byte[size];
        try {
            if (Zstd.decompressByteArray(plain, 0, size, stored.array(), stored.offset(), stored.length()) != size) {
                throw new DamageException("a compressed stream ends early");
            }
        } catch (ZstdException e) {
            throw new DamageException("a compressed stream does not decode", e);
        }
        return Slice.of(plain);
    }

    private static Slice shortest(Slice plain, int level) {
        if (plain.length() == 0) {
            return plain;
        }
        byte[] packed = new byte[Math.toIntExact(Zstd.compressBound(plain.length()))];
        ZstdCompressCtx context = Objects.requireNonNullElseGet(IDLE.poll(), ZstdCompressCtx::new);
        try {
            int size = context.setLevel(level)
                    .compressByteArray(packed, 0, packed.length, plain.array(), plain.offset(), plain.length());
            return size < plain.length() ? new Slice(packed, 0, size) : plain;
        } finally {
            if (!IDLE.offer(context)) {
                context.close();
            }
        }
    }
}
