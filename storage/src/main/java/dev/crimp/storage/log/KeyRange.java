package dev.crimp.storage.log;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The keys that a scan covers. */
final class KeyRange {
    /** Below this lie the {@link OwnRows}, which a scan of everything leaves out. */
    private static final byte[] FIRST_KEY = {1};

    final byte[] start;
    /** The first key past the range, if there is one. */
    final byte @Nullable [] end;

    private KeyRange(byte[] start, byte @Nullable [] end) {
        this.start = start;
        this.end = end;
    }

    static KeyRange startingWith(byte[] prefix) {
        int length = prefix.length;
        while (length > 0 && prefix[length - 1] == (byte) 0xFF) {
            length--;
        }
        if (length == 0) {
            return new KeyRange(prefix.length == 0 ? FIRST_KEY : prefix, null);
        }
        byte[] end = Arrays.copyOf(prefix, length);
        end[length - 1]++;
        return new KeyRange(prefix, end);
    }

    /** Where a seek to {@code key} starts. */
    byte[] clamp(byte[] key) {
        return Arrays.compareUnsigned(key, start) < 0 ? start : key;
    }

    boolean endsBefore(byte[] key) {
        return end != null && Arrays.compareUnsigned(key, end) >= 0;
    }
}
