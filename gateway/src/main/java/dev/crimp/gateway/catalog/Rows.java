package dev.crimp.gateway.catalog;

import dev.crimp.gateway.checksum.Checksum;
import dev.crimp.gateway.checksum.ChecksumAlgorithm;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.WireReader;
import dev.crimp.reduction.wire.WireWriter;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How the fields that several kinds of row have are written. */
final class Rows {
    /** Reads the fields of a row. */
    interface Parser<T> {
        T parse(WireReader in) throws DamageException;
    }

    private Rows() {}

    /** Bytes that the parser leaves over are damage. */
    static <T> T parse(byte[] row, Parser<T> parser) throws DamageException {
        var in = new WireReader(row);
        T parsed = parser.parse(in);
        in.expectEnd();
        return parsed;
    }

    static void writeChecksum(WireWriter out, @Nullable Checksum checksum) {
        writeAlgorithm(out, checksum == null ? null : checksum.algorithm());
        if (checksum != null) {
            out.text(checksum.base64()).varint(checksum.parts());
        }
    }

    static @Nullable Checksum readChecksum(WireReader in) throws DamageException {
        ChecksumAlgorithm algorithm = readAlgorithm(in);
        return algorithm == null ? null : new Checksum(algorithm, in.text(), in.count(Part.LAST_NUMBER));
    }

    static void writeAlgorithm(WireWriter out, @Nullable ChecksumAlgorithm algorithm) {
        out.text(algorithm == null ? "" : algorithm.name());
    }

    static @Nullable ChecksumAlgorithm readAlgorithm(WireReader in) throws DamageException {
        String name = in.text();
        try {
            return name.isEmpty() ? null : ChecksumAlgorithm.valueOf(name);
        } catch (IllegalArgumentException e) {
            throw new DamageException("a catalog row names no known checksum algorithm", e);
        }
    }

    static WireWriter writeHeaders(WireWriter out, Map<String, String> headers) {
        out.varint(headers.size());
        headers.forEach((name, value) -> out.text(name).text(value));
        return out;
    }

    static Map<String, String> readHeaders(WireReader in) throws DamageException {
        var headers = new TreeMap<String, String>();
        for (int left = in.count(in.remaining()); left > 0; left--) {
            headers.put(in.text(), in.text());
        }
        return headers;
    }

    static WireWriter writeTime(WireWriter out, Instant time) {
        return out.signed(time.toEpochMilli());
    }

    static Instant readTime(WireReader in) throws DamageException {
        return Instant.ofEpochMilli(in.signed());
    }
}
