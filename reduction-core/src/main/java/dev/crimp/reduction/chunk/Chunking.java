package dev.crimp.reduction.chunk;

import static com.google.common.base.Preconditions.checkArgument;

/** The sizes between which content is cut. They are fixed when a store is created. */
public record Chunking(int minimum, int average, int maximum) {
    /** No chunk of any store is longer. */
    public static final int LIMIT = 128 << 10;

    public static final Chunking DEFAULT = new Chunking(8 << 10, 16 << 10, 32 << 10);

    public Chunking {
        checkArgument(
                64 <= minimum && minimum < average && average < maximum && maximum <= LIMIT,
                "chunk sizes out of order");
        checkArgument(Integer.bitCount(average) == 1, "the average chunk size is a power of two");
    }
}
