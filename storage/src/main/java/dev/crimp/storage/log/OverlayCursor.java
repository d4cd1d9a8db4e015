package dev.crimp.storage.log;

import static java.util.Objects.requireNonNull;

import dev.crimp.storage.meta.Cursor;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/** Merges changes into a cursor. It finds its place by key at each step, so the changes may grow meanwhile. */
final class OverlayCursor implements Cursor {
    private final NavigableMap<byte[], byte[]> changes;
    private final Cursor below;
    private final KeyRange range;
    private byte[] key;
    /** Null until the cursor has reached or passed {@link #key}. */
    private byte @Nullable [] value;

    private boolean belowIsSpent = true;
    private boolean belowHasRow;

    OverlayCursor(Changes changes, Cursor below, KeyRange range) {
        this.changes = changes.rows();
        this.below = below;
        this.range = range;
        this.key = range.start;
    }

    @Override
    public boolean next() throws IOException {
        do {
            if (belowIsSpent) {
                belowHasRow = below.next();
                belowIsSpent = false;
            }
            Map.Entry<byte[], byte[]> change = value == null ? changes.ceilingEntry(key) : changes.higherEntry(key);
            if (change != null && !range.endsBefore(change.getKey()) && !belowComesBefore(change.getKey())) {
                key = change.getKey();
                value = change.getValue();
            } else if (belowHasRow) {
                key = below.key();
                value = below.value();
            } else {
                return false;
            }
            belowIsSpent = belowHasRow && Arrays.equals(key, below.key());
        } while (Changes.isDeletion(value));
        return true;
    }

    @Override
    public void seek(byte[] target) throws IOException {
        below.seek(target);
        belowIsSpent = true;
        key = range.clamp(target);
        value = null;
    }

    @Override
    public byte[] key() {
        return key;
    }

    @Override
    public byte[] value() {
        return requireNonNull(value, "the cursor is not on a row");
    }

    private boolean belowComesBefore(byte[] changed) {
        return belowHasRow && Arrays.compareUnsigned(below.key(), changed) < 0;
    }
}
