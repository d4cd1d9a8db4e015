package dev.crimp.gateway.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crimp.reduction.wire.WireWriter;

/**
 * The catalog's keys in the MetaStore, which docs/catalog.md lists.
 *
 * <p>An object's key is its UTF-8 with one added to each byte, then a zero. That keeps its order whatever follows it.
 */
final class Keys {
    static final byte[] OBJECT_COUNT = {'c', 'o'};
    static final byte[] LOGICAL_BYTES = {'c', 'l'};
    static final byte[] WRITTEN_BYTES = {'c', 'w'};
    static final byte[] BUCKETS_EVER = {'c', 'b'};
    static final byte[] DELETED_BUCKETS = {'d'};

    /** The length of a kind and a bucket's id. */
    private static final int SCOPE = 1 + Long.BYTES;

    private Keys() {}

    static byte[] bucket(String name) {
        return ("b" + name).getBytes(UTF_8);
    }

    static byte[] deletedBucket(long id) {
        return scope('d', id);
    }

    static byte[] objects(long bucketId) {
        return scope('o', bucketId);
    }

    static byte[] object(ObjectName name) {
        return named('o', name).toBytes();
    }

    static byte[] layout(ObjectName name, int page) {
        return named('l', name).fixed(page, Integer.BYTES).toBytes();
    }

    static byte[] uploads(long bucketId) {
        return scope('u', bucketId);
    }

    static byte[] upload(ObjectName name, String uploadId) {
        return named('u', name).raw(uploadId.getBytes(UTF_8)).toBytes();
    }

    static byte[] parts(String uploadId) {
        return new WireWriter().u8('p').text(uploadId).toBytes();
    }

    static byte[] part(String uploadId, int number) {
        return new WireWriter()
                .raw(parts(uploadId))
                .fixed(number, Integer.BYTES)
                .toBytes();
    }

    /** What the rows of all object keys that start with {@code text} start with. */
    static WireWriter prefix(byte[] scope, String text) {
        var out = new WireWriter().raw(scope);
        for (byte unit : text.getBytes(UTF_8)) {
            out.u8(unit + 1);
        }
        return out;
    }

    /** The object key within a row's key. */
    static String objectKey(byte[] row) {
        var utf8 = new WireWriter();
        for (int at = SCOPE; row[at] != 0; at++) {
            utf8.u8(row[at] - 1);
        }
        return new String(utf8.toBytes(), UTF_8);
    }

    private static byte[] scope(char kind, long bucketId) {
        return new WireWriter().u8(kind).u64(bucketId).toBytes();
    }

    private static WireWriter named(char kind, ObjectName name) {
        return prefix(scope(kind, name.bucket().id()), name.key()).u8(0);
    }
}
