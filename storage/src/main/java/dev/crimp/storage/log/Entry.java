package dev.crimp.storage.log;

import com.google.common.hash.HashCode;
import java.io.IOException;

/**
 * A log entry.
 *
 * @param previous the hash of the entry before it
 * @param size of its blob
 */
record Entry(Position position, HashCode previous, Changes changes, int size) {
    /** The head moves with the rows, so a state always knows which entry it needs next. */
    void applyTo(State state) throws IOException {
        state.apply(changes, OwnRows.headAt(position));
    }
}
