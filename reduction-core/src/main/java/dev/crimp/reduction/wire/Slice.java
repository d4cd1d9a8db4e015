package dev.crimp.reduction.wire;

import java.util.Arrays;
import java.util.Objects;

/** A part of an array that nobody changes while the slice is in use. */
@SuppressWarnings("ArrayRecordComponent") // A view, never compared.
public record Slice(byte[] array, int offset, int length) {
    public static final Slice EMPTY = of(new byte[0]);

    public Slice {
        Objects.checkFromIndexSize(offset, length, array.length);
    }

    public static Slice of(byte[] array) {
        return new Slice(array, 0, array.length);
    }

    public int end() {
        return offset + length;
    }

    public Slice slice(int from, int count) {
        Objects.checkFromIndexSize(from, count, length);
        return new Slice(array, offset + from, count);
    }

    public byte[] copy() {
        return Arrays.copyOfRange(array, offset, end());
    }

    public boolean sameBytes(Slice other) {
        return Arrays.equals(array, offset, end(), other.array, other.offset, other.end());
    }
}
