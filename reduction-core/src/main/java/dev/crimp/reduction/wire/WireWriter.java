package dev.crimp.reduction.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Builds a byte string. Fixed-width numbers are big-endian, so they sort; the others are LEB128. */
public final class WireWriter {
    private byte[] bytes;
    private int size;

    public WireWriter() {
        this(64);
    }

    public WireWriter(int expectedSize) {
        bytes = new byte[expectedSize];
    }

    public WireWriter u8(int value) {
        reserve(1);
        bytes[size++] = (byte) value;
        return this;
    }

    /** The low {@code width} bytes of the value. */
    public WireWriter fixed(long value, int width) {
        reserve(width);
        for (int shift = 8 * (width - 1); shift >= 0; shift -= 8) {
            bytes[size++] = (byte) (value >>> shift);
        }
        return this;
    }

    public WireWriter u64(long value) {
        return fixed(value, Long.BYTES);
    }

    public WireWriter varint(long value) {
        reserve(10);
        long rest = value;
        while ((rest & ~0x7FL) != 0) {
            bytes[size++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        bytes[size++] = (byte) rest;
        return this;
    }

    /** A zigzag varint, which is short for small values of either sign. */
    public WireWriter signed(long value) {
        return varint((value << 1) ^ (value >> 63));
    }

    public WireWriter raw(byte[] source, int offset, int length) {
        reserve(length);
        System.arraycopy(source, offset, bytes, size, length);
        size += length;
        return this;
    }

    public WireWriter raw(byte[] source) {
        return raw(source, 0, source.length);
    }

    public WireWriter raw(Slice source) {
        return raw(source.array(), source.offset(), source.length());
    }

    /** The length as a varint, then the bytes. */
    public WireWriter bytes(Slice source) {
        return varint(source.length()).raw(source);
    }

    public WireWriter bytes(byte[] source) {
        return bytes(Slice.of(source));
    }

    public WireWriter text(String value) {
        return bytes(value.getBytes(UTF_8));
    }

    public int size() {
        return size;
    }

    /** What has been written so far, without a copy. */
    public Slice slice() {
        return new Slice(bytes, 0, size);
    }

    public byte[] toBytes() {
        return Arrays.copyOf(bytes, size);
    }

    private void reserve(int count) {
        if (count > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, count), 2 * bytes.length));
        }
    }
}
