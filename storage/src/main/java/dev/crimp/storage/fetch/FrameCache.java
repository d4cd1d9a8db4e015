package dev.crimp.storage.fetch;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.util.concurrent.UncheckedExecutionException;
import dev.crimp.reduction.frame.Frame;
import dev.crimp.reduction.pipeline.Tasks;
import dev.crimp.reduction.wire.Slice;
import dev.crimp.storage.container.ContainerReader;
import dev.crimp.storage.container.PlacedFrame;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Frames on their way from the downstream, and decoded ones. Both caches evict by age of use: a stream needs a frame
 * many times in a row and then no more, which is the worst case for admission by frequency.
 */
public final class FrameCache {
    private static final int LARGEST_REQUEST = 2 << 20;
    /** Fetching this much that is not needed is cheaper than another request. */
    private static final int LARGEST_GAP = 256 << 10;

    private static final int REQUESTS_AT_ONCE = 16;
    private static final int ENTRY_OVERHEAD = 256;

    private record Key(String container, int offset, int length) {
        Key(PlacedFrame frame) {
            this(frame.container().id(), frame.offset(), frame.length());
        }
    }

    private record Wanted(PlacedFrame frame, CompletableFuture<Slice> sealed) {}

    private final ContainerReader containers;
    private final Executor executor;
    private final long largestPrefetch;
    private final Semaphore requests = new Semaphore(REQUESTS_AT_ONCE, true);
    private final Cache<Key, CompletableFuture<Slice>> fetched;
    private final Cache<Key, Frame> decoded;

    public FrameCache(ContainerReader containers, Executor executor, long fetchedBytes, long decodedBytes) {
        this.containers = containers;
        this.executor = executor;
        this.largestPrefetch = fetchedBytes / 2;
        this.fetched = CacheBuilder.newBuilder()
                .concurrencyLevel(1)
                .maximumWeight(fetchedBytes)
                .<Key, CompletableFuture<Slice>>weigher((key, _) -> ENTRY_OVERHEAD + key.length)
                .build();
        this.decoded = CacheBuilder.newBuilder()
                .concurrencyLevel(1)
                .maximumWeight(decodedBytes)
                .<Key, Frame>weigher((_, frame) -> ENTRY_OVERHEAD
                        + frame.encodedSize()
                        + 2 * frame.listing().weight())
                .build();
    }

    /** Keeps a frame that was just written, since the next version is likely to need it. */
    public void put(PlacedFrame placed, Frame frame) {
        decoded.put(new Key(placed), frame);
    }

    /** The frame if it is decoded already. */
    @Nullable
    Frame peek(PlacedFrame frame) {
        return decoded.getIfPresent(new Key(frame));
    }

    boolean has(PlacedFrame frame) {
        Key key = new Key(frame);
        return decoded.getIfPresent(key) != null || fetched.getIfPresent(key) != null;
    }

    Frame get(PlacedFrame frame) throws IOException {
        Key key = new Key(frame);
        try {
            return decoded.get(key, () -> {
                CompletableFuture<Slice> sealed = fetched.asMap().remove(key);
                return containers.open(frame, sealed != null ? Tasks.await(sealed) : fetch(frame, frame));
            });
        } catch (ExecutionException | UncheckedExecutionException e) {
            throw Tasks.failure(e);
        }
    }

    /** Starts to fetch the frames, or as many of the first as leave room for other readers. */
    void prefetch(Collection<PlacedFrame> frames) {
        Map<String, List<Wanted>> byContainer = new LinkedHashMap<>();
        long bytes = 0;
        for (PlacedFrame frame : frames) {
            Wanted wanted = new Wanted(frame, new CompletableFuture<>());
            if (bytes < largestPrefetch
                    && !has(frame)
                    && fetched.asMap().putIfAbsent(new Key(frame), wanted.sealed) == null) {
                byContainer
                        .computeIfAbsent(frame.container().id(), _ -> new ArrayList<>())
                        .add(wanted);
                bytes += frame.length();
            }
        }
        for (List<Wanted> wanted : byContainer.values()) {
            wanted.sort(Comparator.comparingInt(each -> each.frame.offset()));
            for (int from = 0, to = 1; to <= wanted.size(); to++) {
                if (to == wanted.size()
                        || !extendsRequest(wanted.get(from).frame, wanted.get(to - 1).frame, wanted.get(to).frame)) {
                    List<Wanted> request = wanted.subList(from, to);
                    executor.execute(() -> fetchTogether(request));
                    from = to;
                }
            }
        }
    }

    private static boolean extendsRequest(PlacedFrame first, PlacedFrame last, PlacedFrame next) {
        return next.offset() - last.end() <= LARGEST_GAP && next.end() - first.offset() <= LARGEST_REQUEST;
    }

    private void fetchTogether(List<Wanted> request) {
        PlacedFrame first = request.getFirst().frame;
        try {
            Slice range = fetch(first, request.getLast().frame);
            for (Wanted wanted : request) {
                // A copy, or one frame left in the cache would hold the whole range.
                wanted.sealed.complete(
                        Slice.of(range.slice(wanted.frame.offset() - first.offset(), wanted.frame.length())
                                .copy()));
            }
        } catch (IOException | RuntimeException e) {
            for (Wanted wanted : request) {
                fetched.asMap().remove(new Key(wanted.frame), wanted.sealed);
                wanted.sealed.completeExceptionally(e);
            }
        }
    }

    private Slice fetch(PlacedFrame first, PlacedFrame last) throws IOException {
        requests.acquireUninterruptibly();
        try {
            return containers.fetch(first, last);
        } finally {
            requests.release();
        }
    }
}
