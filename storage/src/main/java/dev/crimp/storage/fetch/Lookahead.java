package dev.crimp.storage.fetch;

import static java.util.Objects.requireNonNull;

import dev.crimp.storage.container.PlacedFrame;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The frames that one reader will need, of which a window's worth is on its way at any time. */
final class Lookahead {
    private static final int WINDOW = 16 << 20;
    private static final int MOST_FRAMES = 256;

    private final FrameFetcher fetcher;
    private final FrameCache cache;
    private final LinkedHashMap<FrameKey, PlacedFrame> planned = new LinkedHashMap<>();
    private final Map<FrameKey, FrameFetcher.Fetch> started = new HashMap<>();
    private int startedBytes;
    private int refillAt;
    private boolean closed;

    Lookahead(FrameFetcher fetcher, FrameCache cache) {
        this.fetcher = fetcher;
        this.cache = cache;
    }

    synchronized void plan(Collection<PlacedFrame> frames) {
        for (PlacedFrame frame : frames) {
            FrameKey key = new FrameKey(frame);
            if (!closed && !started.containsKey(key) && !cache.has(key)) {
                planned.putIfAbsent(key, frame);
            }
        }
        refill();
    }

    synchronized boolean expects(PlacedFrame frame) {
        return started.containsKey(new FrameKey(frame)) || planned.containsKey(new FrameKey(frame));
    }

    /** Takes a frame out of the plan, and returns its fetch if that has started. */
    synchronized FrameFetcher.@Nullable Fetch take(PlacedFrame frame) {
        if (!planned.isEmpty()) {
            // Another reader may have decoded them first.
            started.keySet().stream().filter(cache::has).toList().forEach(this::drop);
            if (started.size() <= refillAt) {
                refill();
            }
        }
        planned.remove(new FrameKey(frame));
        return drop(new FrameKey(frame));
    }

    /** Makes room for a new guess, where earlier ones have filled the window and gone unused. */
    synchronized void giveUpIfFull() {
        if (!planned.isEmpty() || isFull()) {
            giveUp();
        }
    }

    synchronized void close() {
        closed = true;
        giveUp();
    }

    private void refill() {
        List<FrameFetcher.Fetch> fetches = new ArrayList<>();
        while (!planned.isEmpty() && !isFull()) {
            FrameKey key = requireNonNull(planned.firstEntry()).getKey();
            FrameFetcher.Fetch fetch = fetcher.reserve(requireNonNull(planned.get(key)));
            if (fetch == null) {
                break;
            }
            planned.remove(key);
            started.put(key, fetch);
            startedBytes += fetch.frame().length();
            fetches.add(fetch);
        }
        // Not sooner, so that the fetches merge into large requests.
        refillAt = started.size() / 2;
        fetcher.start(fetches);
    }

    private boolean isFull() {
        return startedBytes >= WINDOW || started.size() >= MOST_FRAMES;
    }

    private void giveUp() {
        planned.clear();
        List.copyOf(started.keySet()).forEach(this::drop);
    }

    private FrameFetcher.@Nullable Fetch drop(FrameKey key) {
        FrameFetcher.Fetch fetch = started.remove(key);
        if (fetch != null) {
            startedBytes -= fetch.frame().length();
            fetcher.release(fetch);
        }
        return fetch;
    }
}
