package dev.crimp.storage.staging;

import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.chunk.DomainId;
import dev.crimp.reduction.frame.Frame;
import dev.crimp.reduction.frame.FrameBuilder;
import dev.crimp.reduction.frame.StoredChunk;
import dev.crimp.reduction.pipeline.Tasks;
import dev.crimp.reduction.wire.Slice;
import dev.crimp.storage.container.Container;
import dev.crimp.storage.container.ContainerWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;

/** A container from its first chunk until it is registered. Its lane's lock guards it while it is open. */
final class PendingContainer {
    /** Completes once transactions see this container and all before it. */
    final CompletableFuture<Container> registered = new CompletableFuture<>();

    private final FrameBuilder builder;
    private final Executor executor;
    private final List<Frame> frames = new ArrayList<>();
    private final List<Future<Slice>> bodies = new ArrayList<>();
    private int weight;

    PendingContainer(DomainId domain, ChunkNumber first, Executor executor) {
        this.builder = new FrameBuilder(domain, first);
        this.executor = executor;
    }

    ChunkNumber add(StoredChunk chunk) {
        ChunkNumber number = builder.next();
        builder.add(chunk);
        weight += FrameBuilder.weight(chunk);
        if (builder.isFull()) {
            endFrame();
        }
        return number;
    }

    /** Sends the open frame off to be compressed. */
    void endFrame() {
        if (!builder.isEmpty()) {
            Frame frame = builder.take();
            frames.add(frame);
            bodies.add(Tasks.start(executor, frame::compress));
        }
    }

    int weight() {
        return weight;
    }

    List<Frame> frames() {
        return frames;
    }

    /** Waits for the compressed frames, and lets go of them. */
    List<ContainerWriter.Compressed> takeCompressed() throws IOException {
        List<ContainerWriter.Compressed> compressed = new ArrayList<>();
        for (int i = 0; i < frames.size(); i++) {
            compressed.add(new ContainerWriter.Compressed(frames.get(i).listing(), Tasks.await(bodies.get(i))));
        }
        bodies.clear();
        return compressed;
    }
}
