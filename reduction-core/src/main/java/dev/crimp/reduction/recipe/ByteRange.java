package dev.crimp.reduction.recipe;

import static com.google.common.base.Preconditions.checkArgument;

/** {@code length} bytes from {@code offset}. */
public record ByteRange(long offset, long length) {
    public ByteRange {
        checkArgument(offset >= 0 && length >= 0 && offset + length >= 0, "%s bytes from %s", length, offset);
    }

    /** The first byte after the range. */
    public long end() {
        return offset + length;
    }
}
