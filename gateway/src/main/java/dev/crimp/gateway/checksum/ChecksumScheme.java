package dev.crimp.gateway.checksum;

import static java.util.Objects.requireNonNull;

import dev.crimp.gateway.error.S3Error;
import dev.crimp.gateway.error.S3Exception;
import io.netty.handler.codec.http.HttpHeaders;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a multipart upload's checksum is made: from its parts' checksums if composite, else as if from its bytes. */
public record ChecksumScheme(ChecksumAlgorithm algorithm, boolean composite) {
    public static final String ALGORITHM_HEADER = "x-amz-checksum-algorithm";
    public static final String TYPE_HEADER = "x-amz-checksum-type";

    /** A part's checksum and size. */
    public record Term(Checksum checksum, long size) {}

    /** The scheme that a request to start an upload asks for, if any. */
    public static @Nullable ChecksumScheme in(HttpHeaders headers) throws S3Exception {
        String name = headers.get(ALGORITHM_HEADER);
        String type = headers.get(TYPE_HEADER);
        if (name == null) {
            if (type != null) {
                throw S3Error.INVALID_REQUEST.because(TYPE_HEADER + " needs " + ALGORITHM_HEADER + ".");
            }
            return null;
        }
        ChecksumAlgorithm algorithm = ChecksumAlgorithm.named(name);
        var usual = new ChecksumScheme(algorithm, algorithm != ChecksumAlgorithm.CRC64NVME);
        var fullObject = new ChecksumScheme(algorithm, false);
        if (type == null || type.equalsIgnoreCase(usual.type())) {
            return usual;
        }
        if (type.equalsIgnoreCase(fullObject.type()) && algorithm.crc() != null) {
            return fullObject;
        }
        throw S3Error.INVALID_REQUEST.because("The checksum type " + type + " cannot be used with " + algorithm + ".");
    }

    /** By S3's name for it. */
    public String type() {
        return composite ? "COMPOSITE" : "FULL_OBJECT";
    }

    /** The object's checksum, given those of its parts, all of this algorithm. */
    public Checksum join(List<Term> parts) {
        if (composite) {
            Digester digester = algorithm.digester();
            parts.forEach(part -> digester.update(part.checksum().value(), 0, algorithm.size()));
            return Checksum.of(algorithm, digester.finish()).over(parts.size());
        }
        Crc crc = requireNonNull(algorithm.crc());
        long whole = 0;
        for (Term part : parts) {
            whole = crc.combine(whole, new BigInteger(1, part.checksum().value()).longValue(), part.size());
        }
        return Checksum.of(algorithm, crc.toBytes(whole));
    }
}
