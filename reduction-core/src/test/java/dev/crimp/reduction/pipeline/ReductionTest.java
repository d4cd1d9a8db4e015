package dev.crimp.reduction.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import dev.crimp.reduction.Samples;
import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.frame.Entry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReductionTest {
    private final MemoryChunks store = new MemoryChunks();
    private final byte[] first = Samples.random(1, 2 << 20);

    @Test
    void aSecondCopyAddsNothing() throws IOException {
        store.write(first);
        int chunks = store.chunks.size();
        store.write(first);
        assertThat(store.chunks).hasSize(chunks);
    }

    @Test
    void anEditInEveryChunkCostsLittleMoreThanTheEdits() throws IOException {
        store.write(first);
        assertThat(store.costOf(Samples.edited(1, first, 2000))).isLessThan(first.length / 50);
    }

    @Test
    void theNeighbourIsFoundWhereEditsAreTooDenseForSketches() throws IOException {
        store.write(first);
        byte[] next = first.clone();
        for (int at = 100_000; at < next.length; at += 40) {
            next[at] ^= 1;
        }
        assertThat(store.costOf(next)).isLessThan(first.length / 7);
    }

    @Test
    void sketchesFindPiecesThatMoved() throws IOException {
        store.write(first);
        byte[] edited = Samples.edited(1, first, 2000);
        byte[][] pieces = IntStream.range(0, 4)
                .mapToObj(i -> Arrays.copyOfRange(edited, (3 - i) * 500_000, (4 - i) * 500_000))
                .toArray(byte[][]::new);
        assertThat(store.costOf(Bytes.concat(pieces))).isLessThan(first.length / 10);
    }

    @Test
    void randomDataIsSketchedSparselyAndItsEditsStillBecomeDeltas() throws IOException {
        byte[] content = Samples.random(1, 24 << 20);
        store.write(content);
        assertThat(store.chunks)
                .filteredOn(chunk -> chunk.entry().sketch() != null)
                .hasSizeLessThan(store.chunks.size() / 3);

        byte[] secondHalf = Arrays.copyOfRange(content, 12 << 20, 24 << 20);
        assertThat(store.costOf(Samples.edited(1, secondHalf, 2000))).isLessThan(secondHalf.length / 10);
    }

    @ParameterizedTest(name = "edits {0} bytes apart")
    @ValueSource(ints = {20_000, 2000})
    void aVersionIsEncodedAgainstTheOneBeforeAndNotTheFirst(int spacing) throws IOException {
        byte[] version = first;
        store.write(version);
        List<Long> costs = new ArrayList<>();
        for (int day = 1; day <= 4; day++) {
            version = Samples.edited(day, version, spacing);
            costs.add(store.costOf(version));
        }
        assertThat(costs.getLast()).isLessThan(2 * costs.getFirst());
    }

    @Test
    void aSmallEditRewritesOnlyTheNodesAboveIt() throws IOException {
        byte[] content = Samples.random(1, 32 << 20);
        store.write(content);
        int before = store.chunks.size();
        store.write(Bytes.concat(new byte[20_000], content));
        assertThat(store.chunks.stream().skip(before).filter(chunk -> chunk.entry() instanceof Entry.Node))
                .hasSizeBetween(1, 4);
    }

    @Test
    void overManyVersionsNoChunkOutgrowsItsBounds() throws IOException {
        byte[] version = Samples.random(1, 600_000);
        for (int day = 0; day < 60; day++) {
            store.costOf(version);
            // The first half keeps its cuts, so its deltas nest; the second half shifts, so its bases fan out.
            byte[] kept = Arrays.copyOf(version, 300_000);
            for (int at = day; at < kept.length; at += 5000) {
                kept[at]++;
            }
            version = Bytes.concat(
                    kept, Samples.edited(day, Arrays.copyOfRange(version, kept.length, version.length), 300));
        }
        int deepest = 0;
        for (int i = 0; i < store.chunks.size(); i++) {
            if (store.chunks.get(i).entry() instanceof Entry.Derived) {
                Ancestry ancestry = new Ancestry(store);
                deepest = Math.max(deepest, ancestry.add(new ChunkNumber(i)));
                assertThat(ancestry.chunks()).hasSizeLessThanOrEqualTo(Ancestry.SIZE_LIMIT);
            }
        }
        assertThat(deepest).isEqualTo(Ancestry.DEPTH_LIMIT);
    }
}
