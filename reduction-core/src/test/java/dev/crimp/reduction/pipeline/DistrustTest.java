package dev.crimp.reduction.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crimp.reduction.Samples;
import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.frame.Entry;
import dev.crimp.reduction.frame.StoredChunk;
import dev.crimp.reduction.recipe.Recipe;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.Slice;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** The pipeline against an index and a store that give wrong answers. */
class DistrustTest {
    private final MemoryChunks store = new MemoryChunks();
    private final byte[] content = Samples.random(1, 2 << 20);

    @Property(seed = "1", tries = 20)
    void anIndexThatLiesCostsNoData(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        MemoryChunks misled = new MemoryChunks() {
            @Override
            ChunkNumber hint(Object key) {
                return random.nextInt(3) == 0
                        ? super.hint(key)
                        : new ChunkNumber(random.nextInt(chunks.size() + 10) - 5);
            }
        };
        byte[] version = content;
        for (int day = 0; day < 4; day++) {
            assertThat(misled.read(misled.write(version))).isEqualTo(version);
            version = Samples.edited(seed + day, version, 20_000);
        }
    }

    @Test
    void twoSoundChunksUnderEachOthersNumbersAreNoticed() throws IOException {
        Recipe recipe = store.write(content);
        List<Integer> data = IntStream.range(0, store.chunks.size())
                .filter(i -> store.chunks.get(i).encodedSize() > 0)
                .boxed()
                .toList();
        Collections.swap(store.chunks, data.get(data.size() - 2), data.get(data.size() - 3));
        assertFailsAfterACorrectPrefix(recipe, content);
    }

    @Test
    void anotherTreeUnderTheRootsNumberIsNoticed() throws IOException {
        Recipe recipe = store.write(content);
        Recipe other = store.write(Samples.random(2, content.length));
        assertFailsAfterACorrectPrefix(
                new Recipe(recipe.domain(), recipe.size(), other.root(), recipe.fingerprint()), content);
    }

    @Test
    void aWrongByteInABaseIsNoticed() throws IOException {
        store.write(content);
        byte[] next = Samples.edited(1, content, 2000);
        Recipe recipe = store.write(next);
        store.chunks.get(50).literals().array()[1000] ^= 1;
        assertFailsAfterACorrectPrefix(recipe, next);
    }

    @Test
    void noDeltaIsBuiltOnABaseThatFailsItsFingerprint() throws IOException {
        store.write(content);
        byte[] base = store.chunks.getFirst().literals().array();
        byte[] sound = base.clone();
        System.arraycopy(sound, 0, base, 1, sound.length - 1);
        byte[] next = Samples.edited(1, content, 2000);
        Recipe recipe = store.write(next);
        System.arraycopy(sound, 0, base, 0, sound.length);

        assertThat(store.read(recipe)).isEqualTo(next);
    }

    @Test
    void aCycleOfDeltasIsDamage() throws IOException {
        Recipe recipe = store.write(content);
        Entry entry = store.chunks.getFirst().entry();
        Entry.Derived looped = new Entry.Derived(entry.fingerprint(), entry.size(), null, List.of(new ChunkNumber(0)));
        store.chunks.set(0, new StoredChunk(looped, Slice.EMPTY, Slice.EMPTY));
        assertFailsAfterACorrectPrefix(recipe, content);
    }

    private void assertFailsAfterACorrectPrefix(Recipe recipe, byte[] expected) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        assertThatThrownBy(() -> store.read(recipe, recipe.whole(), out)).isInstanceOf(DamageException.class);
        assertThat(out.toByteArray()).isEqualTo(Arrays.copyOf(expected, out.size()));
    }
}
