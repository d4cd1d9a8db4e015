package dev.crimp.storage.meta;

import java.io.IOException;

/** Walks rows in key order, starting before the first. It may miss writes made after it was opened. */
public interface Cursor {
    /** Moves to the next row, and returns whether there is one. */
    boolean next() throws IOException;

    /** Makes {@link #next} go to the first row of the scan at or after {@code key}, at the cost of one lookup. */
    void seek(byte[] key) throws IOException;

    byte[] key();

    byte[] value();
}
