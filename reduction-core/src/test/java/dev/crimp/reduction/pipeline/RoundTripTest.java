package dev.crimp.reduction.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Bytes;
import dev.crimp.reduction.Samples;
import dev.crimp.reduction.chunk.DomainId;
import dev.crimp.reduction.frame.Entry;
import dev.crimp.reduction.recipe.ByteRange;
import dev.crimp.reduction.recipe.Recipe;
import dev.crimp.reduction.wire.Slice;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class RoundTripTest {
    private final MemoryChunks store = new MemoryChunks();

    @Property(seed = "1", tries = 60)
    void anyRangeReadsBackHoweverTheContentArrived(@ForAll long seed, @ForAll @IntRange(max = 22) int magnitude)
            throws IOException {
        MemoryChunks store = new MemoryChunks();
        Random random = new Random(seed);
        byte[] half = Samples.text(seed, random.nextInt(1 << magnitude));
        byte[] content = Bytes.concat(half, new byte[random.nextInt(1 << magnitude)], Samples.edited(seed, half, 3000));
        ContentWriter writer = store.writer();
        for (int at = 0, count; at < content.length; at += count) {
            count = Math.min(content.length - at, random.nextInt(2 << random.nextInt(21)));
            writer.write(new Slice(content, at, count));
        }
        Recipe recipe = writer.finish();

        assertThat(store.read(recipe)).isEqualTo(content);
        assertThat(store.write(content)).isEqualTo(recipe);
        for (int i = 0; i < 10; i++) {
            int from = random.nextInt(content.length + 1);
            int to = from + random.nextInt(content.length - from + 1);
            assertThat(store.read(recipe, new ByteRange(from, to - from)))
                    .isEqualTo(Arrays.copyOfRange(content, from, to));
        }
    }

    @Test
    void sizesAroundABatchReadBack() throws IOException {
        for (int size : new int[] {0, 1, (512 << 10) - 1, 512 << 10, (512 << 10) + 1, 1 << 20, 40 << 20}) {
            byte[] content = Samples.random(size, size);
            assertThat(store.read(store.write(content))).isEqualTo(content);
        }
    }

    @Test
    void joiningTensOfThousandsOfPartsLoadsAndStoresNoData() throws IOException {
        List<byte[]> parts = IntStream.range(0, 20_000)
                .mapToObj(i -> Samples.random(i, i % 5000 == 7 ? 300_000 : i % 9))
                .toList();
        List<Recipe> recipes = new ArrayList<>();
        for (byte[] part : parts) {
            recipes.add(store.write(part));
        }
        int before = store.chunks.size();
        store.loaded.clear();

        ContentWriter writer = store.writer();
        for (Recipe recipe : recipes) {
            writer.write(recipe);
        }
        Recipe joined = writer.finish();

        assertThat(store.loaded).isEmpty();
        assertThat(store.chunks.subList(before, store.chunks.size()))
                .allMatch(chunk -> chunk.entry() instanceof Entry.Node);
        assertThat(store.read(joined)).isEqualTo(Bytes.concat(parts.toArray(byte[][]::new)));
    }

    @Test
    void aShortRangeLoadsOnlyTheChunksThatItTouches() throws IOException {
        Recipe recipe = store.write(Samples.random(1, 8 << 20));
        store.loaded.clear();
        store.read(recipe, new ByteRange(5_000_000, 100));
        assertThat(store.loaded).hasSizeBetween(1, 2);
    }

    @Test
    void contentOfAnotherDomainCannotBeJoined() {
        assertThatThrownBy(() -> store.writer().write(Recipe.empty(new DomainId(2))))
                .isInstanceOf(IllegalArgumentException.class);
    }
}
