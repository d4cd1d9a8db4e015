package dev.crimp.storage.fetch;

import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.chunk.DomainId;
import dev.crimp.reduction.frame.Entry;
import dev.crimp.reduction.frame.Frame;
import dev.crimp.reduction.frame.StoredChunk;
import dev.crimp.reduction.pipeline.ChunkSource;
import dev.crimp.reduction.recipe.Entries;
import dev.crimp.storage.container.PlacedFrame;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One reader's or writer's way to the chunks of a domain that are in registered containers. */
public final class RegisteredChunks implements ChunkSource, AutoCloseable {
    private static final int FIRST_GUESS = 32 << 10;
    private static final int LARGEST_GUESS = 2 << 20;

    private static final int RECENT_SLOTS = 256;
    private static final int NUMBERS_PER_SLOT = 8;

    private final DomainId domain;
    private final FrameDirectory directory;
    private final FrameFetcher fetcher;
    private final FrameCache cache;
    private final Lookahead lookahead;
    private final AtomicInteger guess = new AtomicInteger(FIRST_GUESS);
    /** A shortcut past the directory and the cache. Threads race on it, which costs at worst a lookup. */
    private final @Nullable Recent[] recent = new Recent[RECENT_SLOTS];

    private volatile boolean plans;

    /** Weak, so that only the shared caches decide what stays in memory. */
    private record Recent(long first, long end, WeakReference<PlacedFrame> placed, @Nullable WeakReference<Frame> decoded) {}

    public RegisteredChunks(DomainId domain, FrameDirectory directory, FrameFetcher fetcher, FrameCache cache) {
        this.domain = domain;
        this.directory = directory;
        this.fetcher = fetcher;
        this.cache = cache;
        this.lookahead = new Lookahead(fetcher, cache);
    }

    @Override
    public @Nullable Entry find(ChunkNumber number) throws IOException {
        PlacedFrame frame = frameOf(number);
        return frame == null
                ? null
                : frame.listing().entries().get(frame.listing().indexOf(number));
    }

    @Override
    public StoredChunk load(ChunkNumber number) throws IOException {
        Recent known = recent(number);
        Frame frame = known == null || known.decoded == null ? null : known.decoded.get();
        if (frame == null) {
            PlacedFrame placed = require(number);
            frame = cache.get(placed, () -> decode(placed));
            remember(number, placed, new WeakReference<>(frame));
        }
        return frame.chunk(number);
    }

    @Override
    public void prefetch(Collection<ChunkNumber> numbers) throws IOException {
        plans = true;
        Map<ChunkNumber, PlacedFrame> needed = new LinkedHashMap<>();
        for (ChunkNumber number : numbers) {
            PlacedFrame frame = require(number);
            needed.putIfAbsent(frame.listing().first(), frame);
        }
        lookahead.plan(needed.values());
    }

    /** Lets go of what was fetched ahead. */
    @Override
    public void close() {
        lookahead.close();
    }

    private Frame decode(PlacedFrame frame) throws IOException {
        if (!plans && !lookahead.expects(frame)) {
            guessFrom(frame);
        }
        return fetcher.open(frame, lookahead.take(frame));
    }

    /** A writer cannot plan, but its next bases mostly follow the last. Each miss makes it bet more on that. */
    private void guessFrom(PlacedFrame missed) throws IOException {
        int reach = guess.getAndUpdate(last -> Math.min(2 * last, LARGEST_GUESS));
        List<PlacedFrame> following = new ArrayList<>();
        for (PlacedFrame frame = missed; frame != null && frame.offset() - missed.offset() < reach; ) {
            following.add(frame);
            ChunkNumber next =
                    frame.listing().first().plus(frame.listing().entries().size());
            frame = next.compareTo(missed.container().last()) <= 0 ? frameOf(next) : null;
        }
        lookahead.giveUpIfFull();
        lookahead.plan(following);
    }

    private PlacedFrame require(ChunkNumber number) throws IOException {
        PlacedFrame frame = frameOf(number);
        if (frame == null) {
            throw Entries.missing(number);
        }
        return frame;
    }

    private @Nullable PlacedFrame frameOf(ChunkNumber number) throws IOException {
        Recent known = recent(number);
        PlacedFrame frame = known == null ? null : known.placed.get();
        if (frame == null) {
            frame = directory.find(number);
            if (frame == null || !frame.listing().domain().equals(domain)) {
                return null;
            }
            remember(number, frame, null);
        }
        return frame;
    }

    private @Nullable Recent recent(ChunkNumber number) {
        Recent known = recent[slot(number)];
        return known != null && known.first <= number.value() && number.value() < known.end ? known : null;
    }

    private void remember(ChunkNumber number, PlacedFrame placed, @Nullable WeakReference<Frame> decoded) {
        long first = placed.listing().first().value();
        recent[slot(number)] = new Recent(first, first + placed.listing().entries().size(), new WeakReference<>(placed), decoded);
    }

    private static int slot(ChunkNumber number) {
        return Math.floorMod(number.value() / NUMBERS_PER_SLOT, RECENT_SLOTS);
    }
}
