package dev.crimp.reduction.pipeline;

import dev.crimp.reduction.chunk.Domain;
import dev.crimp.reduction.recipe.ByteRange;
import dev.crimp.reduction.recipe.Child;
import dev.crimp.reduction.recipe.Recipe;
import dev.crimp.reduction.recipe.TreeWalker;
import dev.crimp.reduction.wire.Slice;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Reads a range of a recipe. It plans a stretch ahead so that the source can fetch in bulk, rebuilds and checks batches
 * in parallel, and writes them out in order.
 */
public final class ContentReader {
    private static final int BATCH_SIZE = 512 << 10;
    private static final int BATCHES_AT_WORK = 8;
    private static final int STRETCH_SIZE = 16 << 20;

    private final Domain domain;
    private final ChunkSource source;
    private final Executor executor;
    private final ByteRange range;
    private final TreeWalker walker;
    private final Deque<Batch> planned = new ArrayDeque<>();
    private boolean allPlanned;

    /** Consecutive chunks, which start at {@code offset} of the content. */
    private record Batch(List<Child> chunks, long offset, int size) {}

    public ContentReader(Domain domain, ChunkSource source, Executor executor, Recipe recipe, ByteRange range) {
        this.domain = domain;
        this.source = source;
        this.executor = executor;
        this.range = range;
        this.walker = new TreeWalker(domain, source, recipe, range);
    }

    public void transferTo(OutputStream out) throws IOException {
        Executor workers = range.length() > BATCH_SIZE ? executor : Runnable::run;
        Deque<Future<Slice>> working = new ArrayDeque<>();
        for (Batch batch = nextBatch(); batch != null; batch = nextBatch()) {
            byte[] buffer = working.size() < BATCHES_AT_WORK ? new byte[0] : write(working.remove(), out);
            Batch next = batch;
            working.add(Tasks.start(workers, () -> rebuild(next, buffer)));
        }
        while (!working.isEmpty()) {
            write(working.remove(), out);
        }
    }

    /** Returns the batch's buffer for another to use. */
    private static byte[] write(Future<Slice> batch, OutputStream out) throws IOException {
        Slice bytes = Tasks.await(batch);
        out.write(bytes.array(), bytes.offset(), bytes.length());
        return bytes.array();
    }

    private @Nullable Batch nextBatch() throws IOException {
        if (!allPlanned && planned.size() < STRETCH_SIZE / BATCH_SIZE) {
            planStretch();
        }
        return planned.poll();
    }

    private void planStretch() throws IOException {
        Ancestry needed = new Ancestry(source);
        for (int i = 0; i < STRETCH_SIZE / BATCH_SIZE && !allPlanned; i++) {
            List<Child> chunks = new ArrayList<>();
            long end = 0;
            int size = 0;
            while (size < BATCH_SIZE) {
                TreeWalker.Placed next = walker.next();
                if (next == null) {
                    allPlanned = true;
                    break;
                }
                needed.add(next.chunk().number());
                chunks.add(next.chunk());
                size += (int) next.chunk().size();
                end = next.offset() + next.chunk().size();
            }
            if (size > 0) {
                planned.add(new Batch(chunks, end - size, size));
            }
        }
        source.prefetch(needed.chunks());
    }

    /** The part of the batch that lies in the range. */
    private Slice rebuild(Batch batch, byte[] spare) throws IOException {
        byte[] buffer = spare.length >= batch.size ? spare : new byte[batch.size + batch.size / 16];
        Rebuilder rebuilder = new Rebuilder(domain, source);
        int filled = 0;
        for (Child chunk : batch.chunks) {
            rebuilder.rebuild(chunk, new Slice(buffer, filled, (int) chunk.size()));
            filled += (int) chunk.size();
        }
        int from = (int) Math.max(0, range.offset() - batch.offset);
        int to = (int) Math.min(batch.size, range.end() - batch.offset);
        return new Slice(buffer, from, to - from);
    }
}
