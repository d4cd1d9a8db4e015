package dev.crimp.gateway.catalog;

import dev.crimp.reduction.chunk.DomainId;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.WireWriter;
import java.time.Instant;

/**
 * A user's bucket.
 *
 * @param id never reused, so a bucket is not taken for a deleted one of the same name
 * @param owner an account's id
 */
public record Bucket(String name, long id, String owner, DomainId domain, Instant created) {
    byte[] toRow() {
        return Rows.writeTime(new WireWriter().text(name).varint(id).text(owner).varint(domain.value()), created)
                .toBytes();
    }

    static Bucket fromRow(byte[] row) throws DamageException {
        return Rows.parse(
                row, in -> new Bucket(in.text(), in.varint(), in.text(), new DomainId(in.varint()), Rows.readTime(in)));
    }
}
