package dev.crimp.storage.staging;

import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.chunk.DomainId;
import dev.crimp.reduction.frame.FrameBuilder;
import dev.crimp.reduction.frame.StoredChunk;
import dev.crimp.reduction.pipeline.ChunkIndex;
import dev.crimp.reduction.pipeline.ChunkSink;
import dev.crimp.reduction.pipeline.ChunkSource;
import dev.crimp.reduction.pipeline.Tasks;
import dev.crimp.storage.container.PlacedFrame;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Numbers a domain's new chunks, packs them into containers, and registers those in order. Any chunk may depend on any
 * before it, so once a container fails the lane is broken for good, and every upload that uses it fails.
 */
public final class Lane implements ChunkSink {
    /** While this many containers are being written, uploads that finish gather in the next. */
    private static final int WRITES_BEFORE_GATHERING = 2;
    /** More than a container can hold. */
    private static final int NUMBERS_PER_CONTAINER = 1 << 20;

    private final DomainId domain;
    private final Lanes shared;
    private final StagedChunks staged = new StagedChunks();

    private @Nullable PendingContainer open;
    private boolean openIsAwaited;
    private int writing;
    private Future<?> lastRegistration = CompletableFuture.completedFuture(true);
    private ChunkNumber next = new ChunkNumber(0);
    private long numbersLeft;
    private volatile @Nullable Throwable failure;

    Lane(DomainId domain, Lanes shared) {
        this.domain = domain;
        this.shared = shared;
    }

    public LaneView view(ChunkSource stored, ChunkIndex index) {
        return new LaneView(this, staged, stored, index);
    }

    @Override
    public List<ChunkNumber> add(List<StoredChunk> chunks) throws IOException {
        if (chunks.isEmpty()) {
            return List.of();
        }
        List<ChunkNumber> numbers = new ArrayList<>(chunks.size());
        int unused = chunks.stream().mapToInt(FrameBuilder::weight).sum();
        shared.room.take(unused);
        try {
            synchronized (this) {
                checkIntact();
                for (StoredChunk chunk : chunks) {
                    ChunkNumber number = staged.equalTo(chunk.entry().fingerprint());
                    if (number == null) {
                        number = append(chunk);
                        unused -= FrameBuilder.weight(chunk);
                    }
                    numbers.add(number);
                }
            }
        } finally {
            shared.room.release(unused);
        }
        shared.unclog();
        return numbers;
    }

    /** Returns once a chunk that this lane's view knew, and all that it depends on, are in registered containers. */
    public void awaitRegistered(ChunkNumber number) throws IOException {
        StagedChunks.Staged chunk;
        synchronized (this) {
            chunk = staged(number);
            if (chunk == null) {
                return;
            }
            openIsAwaited |= chunk.container().equals(open);
            shipIfAwaited();
        }
        Room.await(chunk.container().registered);
    }

    /** Null for a chunk that is not staged. One that was lost with its container is an error, never null. */
    StagedChunks.@Nullable Staged staged(ChunkNumber number) throws IOException {
        StagedChunks.Staged chunk = staged.get(number);
        checkIntact();
        return chunk;
    }

    boolean isBroken() {
        return failure != null;
    }

    /** Closes the open container, if there is one, and starts to deliver it. */
    synchronized void ship() {
        PendingContainer container = takeOpen();
        if (container == null) {
            return;
        }
        Future<?> previous = lastRegistration;
        lastRegistration = container.registered;
        writing++;
        shared.executor.execute(() -> deliver(container, previous));
    }

    private ChunkNumber append(StoredChunk chunk) throws IOException {
        if (open == null) {
            if (numbersLeft < NUMBERS_PER_CONTAINER) {
                next = shared.epochs.begin();
                numbersLeft = ChunkNumber.PER_EPOCH;
            }
            open = new PendingContainer(domain, next, shared.executor);
        }
        ChunkNumber number = open.add(chunk);
        next = number.plus(1);
        numbersLeft--;
        staged.add(number, chunk, open);
        shared.room.countUnshipped(FrameBuilder.weight(chunk));
        if (open.weight() >= shared.room.containerSize()) {
            ship();
        }
        return number;
    }

    private void deliver(PendingContainer container, Future<?> previous) {
        try {
            checkIntact();
            container.endFrame();
            List<PlacedFrame> table = shared.shipper.write(container);
            written();
            Tasks.await(previous);
            shared.shipper.register(container, table);
        } catch (Throwable e) {
            // Broken before its chunks leave the lane, or they would pass for registered.
            breakDown(e);
            container.registered.completeExceptionally(e);
        }
        staged.remove(container);
        shared.room.release(container.weight());
    }

    private synchronized void written() {
        writing--;
        shipIfAwaited();
    }

    private void shipIfAwaited() {
        if (openIsAwaited && writing < WRITES_BEFORE_GATHERING) {
            ship();
        }
    }

    private synchronized void breakDown(Throwable cause) {
        if (failure == null) {
            failure = cause;
        }
        PendingContainer container = takeOpen();
        if (container != null) {
            container.registered.completeExceptionally(cause);
            // Nothing in a broken lane is looked at again, so only the room matters.
            shared.room.release(container.weight());
        }
    }

    private @Nullable PendingContainer takeOpen() {
        PendingContainer container = open;
        if (container != null) {
            shared.room.countUnshipped(-container.weight());
        }
        open = null;
        openIsAwaited = false;
        return container;
    }

    private void checkIntact() throws IOException {
        Throwable cause = failure;
        if (cause != null) {
            throw Tasks.failure(new ExecutionException(cause));
        }
    }
}
