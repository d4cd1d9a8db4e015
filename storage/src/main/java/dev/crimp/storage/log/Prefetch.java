package dev.crimp.storage.log;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.crimp.storage.blob.BlobStore;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.Queue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fetches blobs ahead of a reader that wants them in order. It starts with one, as there is often no second. */
final class Prefetch implements AutoCloseable {
    private static final int WIDEST = 16;
    /** Nearly all entries and parts are smaller. The others are fetched again, one at a time. */
    static final int LARGEST_AHEAD = 3 << 20;

    private final BlobStore blobs;
    private final Iterator<String> names;
    private final Executor executor;
    private final Queue<Fetch> ahead = new ArrayDeque<>();
    private int width;

    private record Fetch(String name, Future<byte @Nullable []> start) {}

    Prefetch(BlobStore blobs, Stream<String> names, Executor executor) {
        this.blobs = blobs;
        this.names = names.iterator();
        this.executor = executor;
    }

    /** The next blob, or null if it is absent. */
    byte @Nullable [] next() throws IOException {
        width = Math.clamp(2L * width, 1, WIDEST);
        while (ahead.size() < width && names.hasNext()) {
            String name = names.next();
            FutureTask<byte @Nullable []> fetch = new FutureTask<>(() -> blobs.get(name, 0, LARGEST_AHEAD));
            executor.execute(fetch);
            ahead.add(new Fetch(name, fetch));
        }
        try {
            Fetch fetch = ahead.remove();
            byte[] start = fetch.start.get();
            return start == null || start.length < LARGEST_AHEAD ? start : blobs.get(fetch.name);
        } catch (ExecutionException e) {
            Throwables.throwIfInstanceOf(requireNonNull(e.getCause()), IOException.class);
            throw new IllegalStateException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while reading " + blobs);
        }
    }

    @Override
    public void close() {
        ahead.forEach(fetch -> fetch.start.cancel(false));
    }
}
