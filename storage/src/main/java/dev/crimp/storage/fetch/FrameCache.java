package dev.crimp.storage.fetch;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.util.concurrent.UncheckedExecutionException;
import dev.crimp.reduction.frame.Frame;
import dev.crimp.reduction.pipeline.Tasks;
import dev.crimp.storage.container.PlacedFrame;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;

/**
 * Decoded frames, evicted by age of use. A stream needs a frame many times in a row and then no more, which is the
 * worst case for admission by frequency.
 */
public final class FrameCache {
    private static final int ENTRY_OVERHEAD = 256;

    private final Cache<FrameKey, Frame> decoded;

    public FrameCache(long capacity) {
        decoded = CacheBuilder.newBuilder()
                .concurrencyLevel(1)
                .maximumWeight(capacity)
                .<FrameKey, Frame>weigher((_, frame) -> ENTRY_OVERHEAD
                        + frame.encodedSize()
                        + 2 * frame.listing().weight())
                .build();
    }

    /** Keeps a frame that was just written, since the next version is likely to need it. */
    public void put(PlacedFrame placed, Frame frame) {
        decoded.put(new FrameKey(placed), frame);
    }

    boolean has(FrameKey key) {
        return decoded.getIfPresent(key) != null;
    }

    /** Of the threads that miss the same frame, one decodes it. A failure is not remembered. */
    Frame get(PlacedFrame frame, Callable<Frame> decode) throws IOException {
        try {
            return decoded.get(new FrameKey(frame), decode);
        } catch (ExecutionException | UncheckedExecutionException e) {
            throw Tasks.failure(e);
        }
    }
}
