package dev.crimp.reduction.chunk;

import static com.google.common.base.Preconditions.checkArgument;

import org.jspecify.annotations.Nullable;

/** A chunk's permanent name: the epoch of the writer that stored it, and a count within that epoch. */
public record ChunkNumber(long value) implements Comparable<ChunkNumber> {
    private static final int SEQUENCE_BITS = 35;

    public static final long PER_EPOCH = 1L << SEQUENCE_BITS;
    public static final long EPOCHS = 1L << (Long.SIZE - 1 - SEQUENCE_BITS);

    public static ChunkNumber firstOf(long epoch) {
        checkArgument(0 < epoch && epoch < EPOCHS, "epoch %s is out of range", epoch);
        return new ChunkNumber(epoch << SEQUENCE_BITS);
    }

    public ChunkNumber plus(long count) {
        return new ChunkNumber(value + count);
    }

    public long minus(ChunkNumber other) {
        return value - other.value;
    }

    @Override
    public int compareTo(ChunkNumber other) {
        return Long.compare(value, other.value);
    }

    // A record's own equals and hashCode are slow until fully compiled, and these run for every chunk.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ChunkNumber number && value == number.value;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(value);
    }

    @Override
    public String toString() {
        return (value >>> SEQUENCE_BITS) + ":" + (value & (PER_EPOCH - 1));
    }
}
