package dev.crimp.reduction.frame;

import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.chunk.DomainId;
import java.util.ArrayList;
import java.util.List;

/** Gathers chunks, numbering them, until they make a frame. */
public final class FrameBuilder {
    /** Larger frames compress better; smaller ones cost a short read less. */
    private static final int FULL = 512 << 10;

    private final DomainId domain;
    private final List<StoredChunk> chunks = new ArrayList<>();
    private ChunkNumber first;
    private int weight;

    public FrameBuilder(DomainId domain, ChunkNumber first) {
        this.domain = domain;
        this.first = first;
    }

    /** About how much memory a chunk takes while it waits for its container. */
    public static int weight(StoredChunk chunk) {
        return chunk.encodedSize() + Listing.weight(chunk.entry());
    }

    /** The number that the next chunk gets. */
    public ChunkNumber next() {
        return first.plus(chunks.size());
    }

    public void add(StoredChunk chunk) {
        chunks.add(chunk);
        weight += weight(chunk);
    }

    public boolean isEmpty() {
        return chunks.isEmpty();
    }

    public boolean isFull() {
        return weight >= FULL || chunks.size() == Listing.LIMIT;
    }

    /** Ends the frame, and starts one with the numbers that follow. */
    public Frame take() {
        Frame frame = Frame.of(domain, first, chunks);
        first = next();
        chunks.clear();
        weight = 0;
        return frame;
    }
}
