package dev.crimp.storage.fetch;

import dev.crimp.reduction.frame.Frame;
import dev.crimp.reduction.pipeline.Tasks;
import dev.crimp.reduction.wire.Slice;
import dev.crimp.storage.container.ContainerReader;
import dev.crimp.storage.container.PlacedFrame;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Fetches sealed frames in few requests, within the requests and the memory that all readers share. */
public final class FrameFetcher {
    private static final int LARGEST_REQUEST = 4 << 20;
    /** Fetching this much that is not needed is cheaper than another request. */
    private static final int LARGEST_GAP = 256 << 10;

    private final ContainerReader containers;
    private final Executor executor;
    private final Semaphore room;

    /** Frames that are fetched ahead of their use take at most {@code memoryBytes}, gaps included. */
    public FrameFetcher(ContainerReader containers, Executor executor, long memoryBytes) {
        this.containers = containers;
        this.executor = executor;
        this.room = new Semaphore(Math.clamp(memoryBytes, 0, Integer.MAX_VALUE));
    }

    /** A frame on its way, which holds memory until it is released. */
    record Fetch(PlacedFrame frame, CompletableFuture<Slice> sealed) {}

    /** Null if there is no room to fetch ahead. */
    @Nullable
    Fetch reserve(PlacedFrame frame) {
        return room.tryAcquire(footprint(frame)) ? new Fetch(frame, new CompletableFuture<>()) : null;
    }

    /** A request that is under way holds its memory to the end, wanted or not. */
    void release(Fetch fetch) {
        var _ = fetch.sealed.whenComplete((_, _) -> room.release(footprint(fetch.frame)));
    }

    /** Starts the fetches, with one request for frames that lie close together. */
    void start(List<Fetch> fetches) {
        List<Fetch> sorted = new ArrayList<>(fetches);
        sorted.sort(Comparator.comparing(fetch -> fetch.frame.listing().first()));
        for (int from = 0, to = 1; to <= sorted.size(); to++) {
            if (to == sorted.size()
                    || !extendsRequest(sorted.get(from).frame, sorted.get(to - 1).frame, sorted.get(to).frame)) {
                List<Fetch> request = sorted.subList(from, to);
                executor.execute(() -> fetchTogether(request));
                from = to;
            }
        }
    }

    /** Decodes a frame, which is fetched now unless it was fetched ahead. */
    Frame open(PlacedFrame frame, @Nullable Fetch ahead) throws IOException {
        return containers.open(frame, ahead == null ? containers.fetch(frame, frame) : Tasks.await(ahead.sealed));
    }

    private static boolean extendsRequest(PlacedFrame first, PlacedFrame last, PlacedFrame next) {
        return next.container().id().equals(first.container().id())
                && next.offset() - last.end() <= gapBefore(next)
                && next.end() - first.offset() <= LARGEST_REQUEST;
    }

    private static int gapBefore(PlacedFrame frame) {
        return Math.clamp(2L * frame.length(), 2 * ContainerReader.GRAIN, LARGEST_GAP);
    }

    private static int footprint(PlacedFrame frame) {
        return gapBefore(frame) + frame.length();
    }

    private void fetchTogether(List<Fetch> request) {
        PlacedFrame first = request.getFirst().frame;
        try {
            Slice range = containers.fetch(first, request.getLast().frame);
            request.forEach(fetch ->
                    fetch.sealed.complete(range.slice(fetch.frame.offset() - first.offset(), fetch.frame.length())));
        } catch (Throwable e) {
            request.forEach(fetch -> fetch.sealed.completeExceptionally(e));
        }
    }
}
