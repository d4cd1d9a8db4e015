package dev.crimp.storage.blob;

import dev.crimp.reduction.wire.DamageException;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Blobs by name. Names are ASCII, with {@code /} between their parts. A blob appears whole or not at all, and is durable
 * and visible to every reader and listing when its write returns. Implementations are thread-safe, and report failures
 * as {@link DownstreamException}.
 */
public interface BlobStore extends Closeable {
    /** The most that is read whole. Whoever writes a blob to be read so keeps to it. */
    int LARGEST_WHOLE = 32 << 20;

    /** A blob in a listing. */
    record Listed(String name, long size) {}

    /** Receives a listing. */
    interface Visitor {
        /** Returns whether the listing should go on. */
        boolean visit(Listed blob) throws IOException;
    }

    /** Writes a blob whose name no other content ever gets, so that repeating the call is harmless. */
    void put(String name, byte[] content) throws IOException;

    /**
     * Writes a blob unless the name is taken. Of several racing calls, one wins.
     *
     * @return false if the name is taken, which an earlier attempt of this very call may have done
     */
    boolean create(String name, byte[] content) throws IOException;

    /**
     * Makes {@link #create} look and then write, where the downstream cannot do both in one step. That is sound only
     * while no other process writes.
     */
    default void assumeSingleWriter() {}

    /**
     * The whole blob, or null if there is none.
     *
     * @throws DamageException if it is larger than {@link #LARGEST_WHOLE}
     */
    default byte @Nullable [] get(String name) throws IOException {
        byte[] blob = get(name, 0, LARGEST_WHOLE + 1);
        if (blob != null && blob.length > LARGEST_WHOLE) {
            throw new DamageException(name + " is larger than any that Crimp writes");
        }
        return blob;
    }

    /** Part of a blob, shorter than asked (even empty) where the blob ends first, or null if there is none. */
    byte @Nullable [] get(String name, long offset, int length) throws IOException;

    /** Visits the blobs whose names start with {@code prefix}, in name order. */
    void list(String prefix, Visitor visitor) throws IOException;

    /** Deletes a blob if it exists. */
    void delete(String name) throws IOException;
}
