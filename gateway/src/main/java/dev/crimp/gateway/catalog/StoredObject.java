package dev.crimp.gateway.catalog;

import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.WireWriter;
import java.time.Instant;
import java.util.Map;

/**
 * An object. Its row has the same size however many parts it has.
 *
 * @param parts 0 unless it came from a multipart upload
 * @param uploadId of the upload whose completion wrote it, else empty
 * @param headers those that a GET gives back, by their lowercase names
 */
public record StoredObject(Content content, Instant modified, int parts, String uploadId, Map<String, String> headers) {
    byte[] toRow() {
        WireWriter out = Rows.writeTime(content.write(new WireWriter()), modified);
        return Rows.writeHeaders(out.varint(parts).text(uploadId), headers).toBytes();
    }

    static StoredObject fromRow(byte[] row) throws DamageException {
        return Rows.parse(
                row,
                in -> new StoredObject(
                        Content.read(in),
                        Rows.readTime(in),
                        in.count(Part.LAST_NUMBER),
                        in.text(),
                        Rows.readHeaders(in)));
    }
}
