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
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One reader's or writer's way to the chunks of a domain that are in registered containers. */
public final class RegisteredChunks implements ChunkSource {
    private static final int FIRST_READ_AHEAD = 32 << 10;
    private static final int LARGEST_READ_AHEAD = 2 << 20;

    private final DomainId domain;
    private final FrameDirectory directory;
    private final FrameCache frames;
    private final AtomicInteger readAhead = new AtomicInteger(FIRST_READ_AHEAD);

    public RegisteredChunks(DomainId domain, FrameDirectory directory, FrameCache frames) {
        this.domain = domain;
        this.directory = directory;
        this.frames = frames;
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
        PlacedFrame placed = require(number);
        Frame frame = frames.peek(placed);
        if (frame == null) {
            if (!frames.has(placed)) {
                readAheadFrom(placed);
            }
            frame = frames.get(placed);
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
        frames.prefetch(needed.values());
    }

    /** A writer cannot plan, but its next bases mostly follow the last. Each miss makes it bet more on that. */
    private void readAheadFrom(PlacedFrame missed) throws IOException {
        int reach = readAhead.getAndUpdate(last -> Math.min(2 * last, LARGEST_READ_AHEAD));
        List<PlacedFrame> following = new ArrayList<>();
        for (PlacedFrame frame = missed; frame != null && frame.offset() - missed.offset() < reach; ) {
            following.add(frame);
            ChunkNumber next =
                    frame.listing().first().plus(frame.listing().entries().size());
            frame = next.compareTo(missed.container().last()) <= 0 ? frameOf(next) : null;
        }
        frames.prefetch(following);
    }

    private PlacedFrame require(ChunkNumber number) throws IOException {
        PlacedFrame frame = frameOf(number);
        if (frame == null) {
            throw Entries.missing(number);
        }
        return frame;
    }

    private @Nullable PlacedFrame frameOf(ChunkNumber number) throws IOException {
        PlacedFrame frame = directory.find(number);
        return frame != null && frame.listing().domain().equals(domain) ? frame : null;
    }
}
