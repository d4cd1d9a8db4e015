package dev.crimp.storage.meta;

import static dev.crimp.storage.meta.Rows.all;
import static dev.crimp.storage.meta.Rows.bytes;
import static dev.crimp.storage.meta.Rows.get;
import static dev.crimp.storage.meta.Rows.put;
import static dev.crimp.storage.meta.Rows.rest;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every {@link MetaStore} must do. */
@Timeout(60)
public abstract class MetaStoreContract {
    protected MetaStore meta;

    /** Opens this test's store, which is empty the first time. */
    protected abstract MetaStore open() throws IOException;

    @BeforeEach
    protected void openStore() throws IOException {
        meta = open();
    }

    @AfterEach
    protected void closeStore() throws IOException {
        meta.close();
    }

    @Test
    protected void writesOutliveTheProcess() throws IOException {
        meta.write(put("a", "1"));
        CompletableFuture<?> soon = meta.writeSoon(put("empty", ""));
        meta.close();
        assertThat(soon).isCompleted();
        meta = open();
        assertThat(meta.read(Rows::all)).isEqualTo(Map.of("a", "1", "empty", ""));
    }

    @Test
    protected void aTransactionThatThrowsChangesNothing() throws IOException {
        IOException refusal = new IOException("refused");
        assertThatThrownBy(() -> meta.write(writer -> {
                    put("a", "1").run(writer);
                    throw refusal;
                }))
                .isSameAs(refusal);
        assertThat(meta.write(Rows::all)).isEmpty();
    }

    @Test
    protected void aQuerySeesOneSnapshot() throws IOException {
        meta.write(put("a", "old"));
        Map<String, String> seen = meta.read(reader -> {
            meta.write(put("a", "new"));
            assertThat(get("a").run(reader)).isEqualTo("old");
            return all(reader);
        });
        assertThat(seen).isEqualTo(Map.of("a", "old"));
    }

    @Test
    protected void concurrentTransactionsTakeEffectOneAfterAnother() throws Exception {
        Callable<Long> increment = () -> meta.write(writer -> {
            writer.add(bytes("n"), 1);
            return writer.counter(bytes("n"));
        });
        try (ExecutorService threads = Executors.newFixedThreadPool(16)) {
            List<Future<Long>> results = threads.invokeAll(Collections.nCopies(500, increment));
            assertThat(results.stream().map(Future::resultNow).sorted().toList())
                    .isEqualTo(LongStream.rangeClosed(1, 500).boxed().toList());
        }
    }

    @Test
    protected void writeSoonBecomesVisibleUnprompted() throws IOException {
        meta.writeSoon(put("a", "1")).join();
        assertThat(meta.read(get("a"))).isEqualTo("1");
    }

    @Test
    protected void aScanCanDeleteWhatItVisits() throws IOException {
        meta.write(put("a1", ""));
        meta.write(writer -> {
            put("a2", "").run(writer);
            put("b", "").run(writer);
            for (Cursor rows = writer.scan(bytes("a")); rows.next(); ) {
                writer.delete(rows.key());
            }
            return null;
        });
        assertThat(meta.read(Rows::all)).containsOnlyKeys("b");
    }

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(longs = {1, 2, 3})
    protected void behavesAsASortedMap(long seed) throws IOException {
        Random random = new Random(seed);
        TreeMap<String, String> model = new TreeMap<>();
        for (int round = 0; round < 300; round++) {
            MetaStore.Transaction<Void> step = writer -> {
                for (int change = random.nextInt(4); change > 0; change--) {
                    String key = randomKey(random, 1);
                    if (random.nextBoolean()) {
                        model.put(key, randomKey(random, 0));
                        writer.put(bytes(key), bytes(model.get(key)));
                    } else {
                        model.remove(key);
                        writer.delete(bytes(key));
                    }
                }
                return compare(writer, model, random);
            };
            if (random.nextInt(5) == 0) {
                meta.write(step);
                meta.read(reader -> compare(reader, model, random));
            } else {
                var _ = meta.writeSoon(step);
            }
        }
    }

    @Test
    protected void aCursorThatEscapesIsRefused() throws IOException {
        meta.write(put("a", "1"));
        Cursor escaped = meta.read(reader -> reader.scan(bytes("a")));
        assertThatThrownBy(escaped::next).isInstanceOf(IllegalStateException.class);
    }

    @Test
    protected void useAfterCloseIsAnError() throws IOException {
        meta.close();
        assertThatThrownBy(() -> meta.read(Rows::all)).hasMessageContaining("closed");
        assertThatThrownBy(() -> meta.write(put("a", "1"))).hasMessageContaining("closed");
        assertThatThrownBy(() -> meta.writeSoon(put("a", "1")).join()).hasMessageContaining("closed");
    }

    private static Void compare(MetaReader reader, NavigableMap<String, String> model, Random random)
            throws IOException {
        String key = randomKey(random, 1);
        assertThat(get(key).run(reader)).isEqualTo(model.get(key));

        String prefix = randomKey(random, 0);
        NavigableMap<String, String> range = new TreeMap<>(model.subMap(prefix, prefix + Character.MAX_VALUE));
        Cursor cursor = reader.scan(bytes(prefix));
        assertThat(rest(cursor)).containsExactlyEntriesOf(range);
        assertThat(cursor.next()).isFalse();
        cursor.seek(bytes(randomKey(random, 0)));
        cursor.next();
        cursor.seek(bytes(key));
        assertThat(rest(cursor)).containsExactlyEntriesOf(range.tailMap(key));
        return null;
    }

    /** Few enough that they collide, with the bytes at which signs and carries go wrong. */
    private static String randomKey(Random random, int shortest) {
        StringBuilder key = new StringBuilder();
        for (int length = random.nextInt(shortest, 4); length > 0; length--) {
            key.append("\0ab\u00ff".charAt(random.nextInt(key.isEmpty() ? 1 : 0, 4)));
        }
        return key.toString();
    }
}
