package dev.crimp.storage.log;

import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.WireReader;
import dev.crimp.reduction.wire.WireWriter;
import java.util.Arrays;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Puts and deletes in key order, the last for each key: the content of a log entry or of a checkpoint's part. */
final class Changes {
    /** The value of a deleted key, told from an empty value by identity. */
    private static final byte[] DELETED = new byte[0];
    /** Roughly what a row takes on the heap besides its bytes. */
    private static final int ROW_OVERHEAD = 80;

    private final NavigableMap<byte[], byte[]> rows = new TreeMap<>(Arrays::compareUnsigned);
    private long footprint;

    @SuppressWarnings("ReferenceEquality")
    static boolean isDeletion(byte[] value) {
        return value == DELETED;
    }

    Changes put(byte[] key, byte[] value) {
        byte[] old = rows.put(key, value);
        footprint += value.length + (old == null ? key.length + ROW_OVERHEAD : -old.length);
        return this;
    }

    void delete(byte[] key) {
        put(key, DELETED);
    }

    void addAll(Changes later) {
        later.rows.forEach(this::put);
    }

    /** For reading. A value may be a {@linkplain #isDeletion deletion}. */
    NavigableMap<byte[], byte[]> rows() {
        return rows;
    }

    boolean isEmpty() {
        return rows.isEmpty();
    }

    long footprint() {
        return footprint;
    }

    WireWriter writeTo(WireWriter out) {
        rows.forEach((key, value) ->
                out.bytes(key).varint(isDeletion(value) ? 0 : value.length + 1L).raw(value));
        return out;
    }

    /** Reads to the end of the input. */
    static Changes read(WireReader in) throws DamageException {
        Changes changes = new Changes();
        while (in.remaining() > 0) {
            byte[] key = in.bytes();
            int lengthPlusOne = in.count(in.remaining());
            changes.put(
                    key,
                    lengthPlusOne == 0 ? DELETED : in.raw(lengthPlusOne - 1).copy());
        }
        return changes;
    }
}
