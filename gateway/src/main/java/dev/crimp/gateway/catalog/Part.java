package dev.crimp.gateway.catalog;

import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.WireWriter;
import java.time.Instant;

/** A part of an upload in progress. */
public record Part(int number, Content content, Instant modified) {
    /** Ten times S3's, which piped uploads of unknown size run out of. */
    public static final int LAST_NUMBER = 100_000;

    byte[] toRow() {
        return Rows.writeTime(content.write(new WireWriter().varint(number)), modified)
                .toBytes();
    }

    static Part fromRow(byte[] row) throws DamageException {
        return Rows.parse(row, in -> new Part(in.count(LAST_NUMBER), Content.read(in), Rows.readTime(in)));
    }
}
