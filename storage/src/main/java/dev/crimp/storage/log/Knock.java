package dev.crimp.storage.log;

import dev.crimp.storage.blob.BlobStore;
import java.io.IOException;

/**
 * A busy gateway would win every race for the next log number. So a starting gateway that loses one leaves this empty
 * blob, and the busy one pauses when it finds it. Safety does not depend on it.
 */
record Knock(BlobStore blobs) {
    private static final String NAME = "knock";

    void leave() throws IOException {
        blobs.put(NAME, new byte[0]);
    }

    /** Removes the knock, and returns whether there was one. */
    boolean take() throws IOException {
        boolean found = blobs.get(NAME, 0, 1) != null;
        if (found) {
            blobs.delete(NAME);
        }
        return found;
    }
}
