package dev.crimp.reduction.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crimp.reduction.Samples;
import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.chunk.Domain;
import dev.crimp.reduction.chunk.Fingerprint;
import dev.crimp.reduction.chunk.Sketch;
import dev.crimp.reduction.frame.Entry;
import dev.crimp.reduction.frame.StoredChunk;
import dev.crimp.reduction.recipe.ByteRange;
import dev.crimp.reduction.recipe.Recipe;
import dev.crimp.reduction.wire.Slice;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Chunks on the heap, numbered by their place in a list that tests may tamper with. */
class MemoryChunks implements ChunkSource, ChunkIndex, ChunkSink {
    final List<StoredChunk> chunks = new ArrayList<>();
    final Set<ChunkNumber> loaded = ConcurrentHashMap.newKeySet();

    private final Domain domain = Samples.domain(1);
    private final Map<Object, ChunkNumber> hints = new HashMap<>();

    ContentWriter writer() {
        return new ContentWriter(domain, this, this, this, Thread::startVirtualThread);
    }

    Recipe write(byte[] content) throws IOException {
        ContentWriter writer = writer();
        writer.write(Slice.of(content));
        return writer.finish();
    }

    void read(Recipe recipe, ByteRange range, OutputStream out) throws IOException {
        new ContentReader(domain, this, Thread::startVirtualThread, recipe, range).transferTo(out);
    }

    byte[] read(Recipe recipe, ByteRange range) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        read(recipe, range, out);
        return out.toByteArray();
    }

    byte[] read(Recipe recipe) throws IOException {
        return read(recipe, recipe.whole());
    }

    /** The bytes that writing this content adds, before compression. */
    long costOf(byte[] content) throws IOException {
        int before = chunks.size();
        assertThat(read(write(content))).isEqualTo(content);
        return chunks.stream().skip(before).mapToLong(StoredChunk::encodedSize).sum();
    }

    @Override
    public Entry find(ChunkNumber number) {
        return number.value() < 0 || number.value() >= chunks.size()
                ? null
                : chunks.get((int) number.value()).entry();
    }

    @Override
    public StoredChunk load(ChunkNumber number) throws IOException {
        loaded.add(number);
        return chunks.get((int) number.value());
    }

    @Override
    public void prefetch(Collection<ChunkNumber> numbers) {}

    @Override
    public List<ChunkNumber> equalTo(List<Fingerprint> fingerprints) {
        return fingerprints.stream().map(this::hint).toList();
    }

    @Override
    public List<ChunkNumber> similarTo(Sketch sketch) {
        return sketch.features().stream()
                .map(this::hint)
                .filter(Objects::nonNull)
                .toList();
    }

    @Override
    public ChunkNumber successorOf(ChunkNumber number) {
        return hint(number);
    }

    @Override
    public List<ChunkNumber> add(List<StoredChunk> added) {
        return added.stream()
                .map(chunk ->
                        Objects.requireNonNullElseGet(hints.get(chunk.entry().fingerprint()), () -> append(chunk)))
                .toList();
    }

    ChunkNumber hint(Object key) {
        return hints.get(key);
    }

    private ChunkNumber append(StoredChunk chunk) {
        ChunkNumber number = new ChunkNumber(chunks.size());
        chunks.add(chunk);
        hints.put(chunk.entry().fingerprint(), number);
        chunk.entry().features().forEach(feature -> hints.put(feature, number));
        if (chunk.entry() instanceof Entry.Node node) {
            hints.putAll(node.jumps());
        }
        return number;
    }
}
