package dev.crimp.gateway.catalog;

import dev.crimp.gateway.checksum.ChecksumAlgorithm;
import dev.crimp.gateway.checksum.ChecksumScheme;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.WireReader;
import dev.crimp.reduction.wire.WireWriter;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An upload in progress. The headers are those that its object will have. */
public record MultipartUpload(
        String id, Instant initiated, @Nullable ChecksumScheme scheme, Map<String, String> headers) {
    /** Of the checksum that each part must have. */
    public @Nullable ChecksumAlgorithm algorithm() {
        return scheme == null ? null : scheme.algorithm();
    }

    byte[] toRow() {
        WireWriter out = Rows.writeTime(new WireWriter().text(id), initiated);
        Rows.writeAlgorithm(out, algorithm());
        return Rows.writeHeaders(out.u8(scheme != null && scheme.composite() ? 1 : 0), headers)
                .toBytes();
    }

    static MultipartUpload fromRow(byte[] row) throws DamageException {
        return Rows.parse(row, MultipartUpload::read);
    }

    private static MultipartUpload read(WireReader in) throws DamageException {
        String id = in.text();
        Instant initiated = Rows.readTime(in);
        ChecksumAlgorithm algorithm = Rows.readAlgorithm(in);
        boolean composite = in.u8() == 1;
        return new MultipartUpload(
                id,
                initiated,
                algorithm == null ? null : new ChecksumScheme(algorithm, composite),
                Rows.readHeaders(in));
    }
}
