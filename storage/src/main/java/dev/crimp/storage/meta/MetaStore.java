package dev.crimp.storage.meta;

import java.io.Closeable;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Ordered keys and values with serializable transactions. Keys compare as unsigned bytes. Those that start with a
 * lowercase ASCII letter belong to callers of the storage module, and all others to the module itself. No key
 * is empty or starts with a zero byte.
 *
 * <p>A transaction is a function that may run more than once and may hold others up. It has no side effects, waits
 * for nothing, and lets no reader, writer or cursor escape. It fails if its changes exceed 28 MiB, counting 80 bytes
 * more for each key.
 */
public interface MetaStore extends Closeable {
    /** A function of one snapshot. */
    interface Query<T extends @Nullable Object> {
        T run(MetaReader reader) throws IOException;
    }

    /** A function whose writes take effect together, or not at all if it throws. */
    interface Transaction<T extends @Nullable Object> {
        T run(MetaWriter writer) throws IOException;
    }

    /** Runs a query on a snapshot that has every acknowledged write, and none that is not yet durable. */
    <T extends @Nullable Object> T read(Query<T> query) throws IOException;

    /**
     * Runs a transaction, which sees the writes of all before it. Its result or exception reaches the caller only once
     * its own writes, and those that it could see, are durable.
     *
     * @throws DownstreamException if that takes too long; the transaction then happens wholly or not at all
     * @throws FencedException if another gateway has taken the store over
     */
    <T extends @Nullable Object> T write(Transaction<T> transaction) throws IOException;

    /**
     * Runs a transaction now, and lets its writes become durable together with those of the next {@link #write}, or
     * soon if none comes. It is not refused while the downstream is out: the future waits for as long as it takes.
     *
     * @return completes when {@link #read} sees the writes, and fails only if the store is closed or fenced first;
     *     what is chained to it must not block
     */
    CompletableFuture<?> writeSoon(Transaction<?> transaction) throws IOException;
}
