package dev.crimp.gateway.checksum;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** CRC-64/NVME, sixteen bytes a step. The JDK has none, and aws-cli sends one with every body. */
final class Crc64Nvme implements java.util.zip.Checksum {
    static final long POLYNOMIAL = 0x9A6C9329AC4BC9B5L;

    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    /** Row n is the remainder of each byte that n zero bytes follow. */
    private static final long[] TABLE = new long[16 << 8];

    static {
        for (int i = 0; i < TABLE.length; i++) {
            long remainder = i < 256 ? i : TABLE[i - 256];
            for (int bit = 0; bit < Byte.SIZE; bit++) {
                remainder = (remainder >>> 1) ^ (POLYNOMIAL & -(remainder & 1));
            }
            TABLE[i] = remainder;
        }
    }

    private long state = -1;

    @Override
    public void update(int value) {
        state = (state >>> 8) ^ lookUp(0, state ^ value);
    }

    @Override
    public void update(byte[] bytes, int offset, int length) {
        int end = offset + length;
        int at = offset;
        long crc = state;
        for (; at <= end - 16; at += 16) {
            crc = fold(0, (long) WORD.get(bytes, at + 8)) ^ fold(8, crc ^ (long) WORD.get(bytes, at));
        }
        state = crc;
        for (; at < end; at++) {
            update(bytes[at]);
        }
    }

    @Override
    public long getValue() {
        return ~state;
    }

    @Override
    public void reset() {
        state = -1;
    }

    /** The remainder of a word that {@code zeros} zero bytes follow. */
    private static long fold(int zeros, long word) {
        return ((lookUp(zeros + 7, word) ^ lookUp(zeros + 6, word >>> 8))
                        ^ (lookUp(zeros + 5, word >>> 16) ^ lookUp(zeros + 4, word >>> 24)))
                ^ ((lookUp(zeros + 3, word >>> 32) ^ lookUp(zeros + 2, word >>> 40))
                        ^ (lookUp(zeros + 1, word >>> 48) ^ lookUp(zeros, word >>> 56)));
    }

    private static long lookUp(int row, long lowByte) {
        return TABLE[(row << 8) + ((int) lowByte & 0xFF)];
    }
}
