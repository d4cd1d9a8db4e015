package dev.crimp.storage.fetch;

import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.chunk.DomainId;
import dev.crimp.reduction.frame.Entry;
import dev.crimp.reduction.frame.Frame;
import dev.crimp.reduction.frame.StoredChunk;
import dev.crimp.reduction.pipeline.ChunkSource;
import dev.crimp.reduction.recipe.Entries;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.storage.container.PlacedFrame;
import java.io.IOException;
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

    private final DomainId domain;
    private final StoredFrames shared;
    private final boolean writing;
    private final Lookahead lookahead;
    private final RecentFrames<PlacedFrame> placed = new RecentFrames<>();
    private final RecentFrames<Frame> decoded = new RecentFrames<>();
    private final AtomicInteger guess = new AtomicInteger(FIRST_GUESS);

    RegisteredChunks(DomainId domain, StoredFrames shared, boolean writing) {
        this.domain = domain;
        this.shared = shared;
        this.writing = writing;
        this.lookahead = new Lookahead(shared.fetcher(), shared.cache());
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
        Frame frame = decoded.get(number);
        if (frame == null) {
            frame = cached(require(number));
            decoded.put(number, frame.listing(), frame);
        }
        return frame.chunk(number);
    }

    @Override
    public void prefetch(Collection<ChunkNumber> numbers) throws IOException {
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

    private Frame cached(PlacedFrame frame) throws IOException {
        try {
            return shared.cache().get(frame, () -> {
                if (writing && !lookahead.expects(frame)) {
                    guessFrom(frame);
                }
                return shared.fetcher().open(frame, lookahead.take(frame));
            });
        } catch (DamageException e) {
            shared.damaged().add(frame.container());
            throw e;
        }
    }

    /** A writer's next bases mostly follow the last. Each miss makes it bet more on that. */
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
        PlacedFrame frame = placed.get(number);
        if (frame == null) {
            frame = shared.directory().find(number);
            if (frame == null || !frame.listing().domain().equals(domain)) {
                return null;
            }
            placed.put(number, frame.listing(), frame);
        }
        return writing && shared.damaged().contains(frame.container()) ? null : frame;
    }
}
