package dev.crimp.storage.fetch;

import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.storage.container.Container;
import dev.crimp.storage.container.ContainerMap;
import dev.crimp.storage.container.ContainerReader;
import dev.crimp.storage.container.PlacedFrame;
import dev.crimp.storage.index.RocksChunkIndex;
import dev.crimp.storage.meta.MetaStore;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** Finds the frame that has a chunk: in memory, else in the local mirror, else in its container's table of contents. */
public final class FrameDirectory {
    private static final int FRAME_OVERHEAD = 256;

    private final MetaStore meta;
    private final RocksChunkIndex mirror;
    private final ContainerReader containers;
    private final long capacity;
    private final ConcurrentNavigableMap<ChunkNumber, PlacedFrame> known = new ConcurrentSkipListMap<>();
    private final Deque<PlacedFrame> oldestFirst = new ArrayDeque<>();
    private long weight;

    public FrameDirectory(MetaStore meta, RocksChunkIndex mirror, ContainerReader containers, long capacity) {
        this.meta = meta;
        this.mirror = mirror;
        this.containers = containers;
        this.capacity = capacity;
    }

    /** Null if no registered container has the chunk. */
    @Nullable
    PlacedFrame find(ChunkNumber number) throws IOException {
        Map.Entry<ChunkNumber, PlacedFrame> before = known.floorEntry(number);
        if (before != null && before.getValue().listing().contains(number)) {
            return before.getValue();
        }
        Container container = meta.<@Nullable Container>read(reader -> ContainerMap.holding(reader, number));
        if (container == null) {
            return null;
        }
        PlacedFrame mirrored = mirror.frameOf(container, number);
        List<PlacedFrame> frames = mirrored != null ? List.of(mirrored) : containers.contents(container);
        frames.forEach(this::remember);
        return frames.stream()
                .filter(frame -> frame.listing().contains(number))
                .findAny()
                .orElseThrow(() -> new DamageException(container.name() + " does not list chunk " + number));
    }

    private synchronized void remember(PlacedFrame frame) {
        if (known.putIfAbsent(frame.listing().first(), frame) == null) {
            oldestFirst.add(frame);
            weight += weigh(frame);
        }
        while (weight > capacity) {
            PlacedFrame oldest = oldestFirst.remove();
            known.remove(oldest.listing().first());
            weight -= weigh(oldest);
        }
    }

    private static int weigh(PlacedFrame frame) {
        return FRAME_OVERHEAD + frame.listing().weight();
    }
}
