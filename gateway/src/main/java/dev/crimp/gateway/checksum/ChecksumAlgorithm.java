package dev.crimp.gateway.checksum;

import dev.crimp.gateway.error.S3Error;
import dev.crimp.gateway.error.S3Exception;
import java.util.List;
import java.util.Locale;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** The algorithms, by S3's names for them. Catalog rows hold these names. */
public enum ChecksumAlgorithm {
    CRC32(4),
    CRC32C(4),
    CRC64NVME(8),
    SHA1(20),
    SHA256(32);

    public static final String HEADER_PREFIX = "x-amz-checksum-";
    public static final String ELEMENT_PREFIX = "Checksum";

    private final int size;

    ChecksumAlgorithm(int size) {
        this.size = size;
    }

    /** In any case. */
    public static ChecksumAlgorithm named(String name) throws S3Exception {
        for (ChecksumAlgorithm algorithm : values()) {
            if (algorithm.name().equalsIgnoreCase(name)) {
                return algorithm;
            }
        }
        throw S3Error.NOT_IMPLEMENTED.because(
                "The checksum algorithm " + name + " is not one of " + List.of(values()) + ".");
    }

    public String header() {
        return HEADER_PREFIX + name().toLowerCase(Locale.ROOT);
    }

    public String element() {
        return ELEMENT_PREFIX + name();
    }

    public Digester digester() {
        Crc crc = crc();
        return crc != null ? crc.digester() : Digester.of(this == SHA1 ? "SHA-1" : "SHA-256");
    }

    int size() {
        return size;
    }

    @Nullable
    Crc crc() {
        return switch (this) {
            case CRC32 -> new Crc(size, 0xEDB88320L, CRC32::new);
            case CRC32C -> new Crc(size, 0x82F63B78L, CRC32C::new);
            case CRC64NVME -> new Crc(size, Crc64Nvme.POLYNOMIAL, Crc64Nvme::new);
            case SHA1, SHA256 -> null;
        };
    }
}
