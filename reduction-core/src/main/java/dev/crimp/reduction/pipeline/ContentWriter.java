package dev.crimp.reduction.pipeline;

import static com.google.common.base.Preconditions.checkArgument;

import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.chunk.Domain;
import dev.crimp.reduction.chunk.Fingerprint;
import dev.crimp.reduction.chunk.Fingerprinter;
import dev.crimp.reduction.frame.Entry;
import dev.crimp.reduction.frame.StoredChunk;
import dev.crimp.reduction.recipe.Child;
import dev.crimp.reduction.recipe.Recipe;
import dev.crimp.reduction.recipe.TreeBuilder;
import dev.crimp.reduction.wire.Slice;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Reduces one stream of content. The caller's thread cuts it into batches of chunks, and other threads fingerprint
 * those. Then, in order, each chunk is found to be a duplicate, becomes a delta, or is stored whole.
 */
public final class ContentWriter {
    private static final int BATCH_SIZE = 512 << 10;
    private static final int BATCHES_AHEAD = 4;

    private final Domain domain;
    private final ChunkSink sink;
    private final Executor executor;
    private final Deduplicator deduplicator;
    private final ChunkEncoder encoder;
    private final TreeBuilder tree;
    private final Deque<Batch> ahead = new ArrayDeque<>();
    private byte[] buffer = new byte[0];
    private int filled;

    private record Batch(List<Slice> chunks, Future<List<Fingerprint>> fingerprints) {}

    public ContentWriter(Domain domain, ChunkSource source, ChunkIndex index, ChunkSink sink, Executor executor) {
        this.domain = domain;
        this.sink = sink;
        this.executor = executor;
        this.deduplicator = new Deduplicator(index, source);
        this.encoder = new ChunkEncoder(domain, source, index);
        this.tree = new TreeBuilder(domain, this::storeNode);
    }

    public void write(Slice bytes) throws IOException {
        for (int taken = 0; taken < bytes.length(); ) {
            int count = Math.min(bytes.length() - taken, BATCH_SIZE - filled);
            if (filled + count > buffer.length) {
                buffer = Arrays.copyOf(buffer, Math.min(BATCH_SIZE, Math.max(filled + count, 4 * buffer.length)));
            }
            System.arraycopy(bytes.array(), bytes.offset() + taken, buffer, filled, count);
            filled += count;
            taken += count;
            if (filled == BATCH_SIZE) {
                dispatch();
            }
        }
    }

    /** Continues the content with some that is stored already, without reading it. */
    public void write(Recipe stored) throws IOException {
        checkArgument(stored.domain().equals(domain.id()), "content of another domain");
        if (stored.size() > 0) {
            drain();
            tree.add(Child.rootOf(stored));
        }
    }

    /** The recipe, whose root is the last of its chunks to have reached the sink. */
    public Recipe finish() throws IOException {
        drain();
        return tree.finish();
    }

    private void dispatch() throws IOException {
        byte[] full = buffer;
        int cut = cut(false, executor);
        buffer = ahead.size() > BATCHES_AHEAD ? reduce(ahead.remove()) : new byte[BATCH_SIZE];
        filled -= cut;
        System.arraycopy(full, cut, buffer, 0, filled);
    }

    private void drain() throws IOException {
        if (filled > 0) {
            filled -= cut(true, Runnable::run);
        }
        while (!ahead.isEmpty()) {
            reduce(ahead.remove());
        }
    }

    /** Makes a batch of the buffer's chunks, and returns how many bytes they take. */
    private int cut(boolean last, Executor hashing) {
        List<Slice> chunks = domain.chunker().split(new Slice(buffer, 0, filled), last);
        ahead.add(new Batch(chunks, Tasks.start(hashing, () -> {
            Fingerprinter fingerprinter = domain.newDataFingerprinter();
            return chunks.stream().map(fingerprinter::of).toList();
        })));
        return chunks.getLast().end();
    }

    /** Returns the batch's buffer for another to use. */
    private byte[] reduce(Batch batch) throws IOException {
        List<Fingerprint> fingerprints = Tasks.await(batch.fingerprints);
        List<@Nullable ChunkNumber> duplicates = deduplicator.findData(fingerprints);
        List<StoredChunk> fresh = new ArrayList<>();
        for (int i = 0; i < fingerprints.size(); i++) {
            ChunkNumber duplicate = duplicates.get(i);
            if (duplicate == null) {
                fresh.add(encoder.encode(batch.chunks.get(i), fingerprints.get(i)));
            } else {
                encoder.passed(duplicate, batch.chunks.get(i).length());
            }
        }
        Iterator<ChunkNumber> added = sink.add(fresh).iterator();
        for (int i = 0; i < fingerprints.size(); i++) {
            ChunkNumber number = Objects.requireNonNullElseGet(duplicates.get(i), added::next);
            tree.add(new Child(number, fingerprints.get(i), batch.chunks.get(i).length()));
        }
        return batch.chunks.getFirst().array();
    }

    private ChunkNumber storeNode(Entry.Node node) throws IOException {
        ChunkNumber duplicate = deduplicator.findNode(node);
        return duplicate != null
                ? duplicate
                : sink.add(List.of(StoredChunk.node(node))).getFirst();
    }
}
