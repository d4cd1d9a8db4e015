package dev.crimp.gateway.checksum;

import dev.crimp.reduction.wire.WireWriter;
import java.util.function.Supplier;

/**
 * A bit-reflected CRC that starts and ends with all bits flipped, as all three of S3's do.
 *
 * @param width in bytes
 */
record Crc(int width, long polynomial, Supplier<java.util.zip.Checksum> engine) {
    Digester digester() {
        var running = engine.get();
        return new Digester() {
            @Override
            public void update(byte[] bytes, int offset, int length) {
                running.update(bytes, offset, length);
            }

            @Override
            public byte[] finish() {
                return toBytes(running.getValue());
            }
        };
    }

    byte[] toBytes(long crc) {
        return new WireWriter(width).fixed(crc, width).toBytes();
    }

    /** The CRC of two byte strings end to end: the first times x to the power of the second's bits, plus the second. */
    long combine(long first, long second, long secondLength) {
        long shifted = first;
        long power = one() >>> Byte.SIZE;
        for (long rest = secondLength; rest != 0; rest >>>= 1) {
            if ((rest & 1) != 0) {
                shifted = multiply(shifted, power);
            }
            power = multiply(power, power);
        }
        return shifted ^ second;
    }

    private long multiply(long left, long right) {
        long product = 0;
        long term = right;
        for (long bit = one(); bit != 0; bit >>>= 1) {
            product ^= (left & bit) == 0 ? 0 : term;
            term = (term >>> 1) ^ (polynomial & -(term & 1));
        }
        return product;
    }

    private long one() {
        return 1L << (width * Byte.SIZE - 1);
    }
}
