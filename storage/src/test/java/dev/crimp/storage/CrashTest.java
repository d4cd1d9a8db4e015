package dev.crimp.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crimp.reduction.Samples;
import dev.crimp.storage.blob.DownstreamException;
import dev.crimp.storage.blob.FaultyBlobStore;
import dev.crimp.storage.blob.MemoryBlobStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Writers of similar content race on a failing downstream until their gateway dies. */
@Timeout(120)
class CrashTest {
    private static final int WRITERS = 4;

    private final MemoryBlobStore bucket = new MemoryBlobStore();
    private final Map<String, byte[]> attempted = new ConcurrentHashMap<>();
    private final Set<String> acknowledged = ConcurrentHashMap.newKeySet();

    @TempDir
    Path data;

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("seeds", 6));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void whatWasAcknowledgedSurvivesAndTheRestIsWholeOrAbsent(long seed) throws Exception {
        Random random = new Random(seed);
        AtomicReference<byte[]> latest = new AtomicReference<>(Samples.text(seed, 1 << 20));
        for (int life = 0; life < 3; life++) {
            FaultyBlobStore connection = new FaultyBlobStore(bucket, seed);
            try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
                    TestStore store = new TestStore(connection, data.resolve("disk" + random.nextInt(2)))) {
                put(store, "calm" + life, latest.get());
                connection.failAtRandom(0.1).crashAfter(5 + random.nextInt(50));
                List<Future<?>> writers = new ArrayList<>();
                for (int writer = 0; writer < WRITERS; writer++) {
                    Random own = new Random(random.nextLong());
                    writers.add(threads.submit(() -> writeUntilTheCrash(store, own, latest)));
                }
                for (Future<?> writer : writers) {
                    writer.get();
                }
            }
            connection.landLateWrites();
        }
        assertThat(acknowledged).anyMatch(name -> !name.startsWith("calm"));
        try (TestStore store = new TestStore(bucket, data.resolve("last"))) {
            for (Map.Entry<String, byte[]> object : attempted.entrySet()) {
                byte[] stored = store.get(object.getKey());
                if (stored != null || acknowledged.contains(object.getKey())) {
                    assertThat(stored).as(object.getKey()).isEqualTo(object.getValue());
                }
            }
        }
    }

    private void writeUntilTheCrash(TestStore store, Random random, AtomicReference<byte[]> latest) {
        for (int i = 0; i < 15 && !store.connection.hasCrashed(); i++) {
            latest.set(Samples.edited(random.nextLong(), latest.get(), 30_000));
            try {
                put(store, Long.toString(random.nextLong()), latest.get());
            } catch (IOException e) {
                assertThat(e).isInstanceOf(DownstreamException.class);
            }
        }
    }

    private void put(TestStore store, String name, byte[] content) throws IOException {
        attempted.put(name, content);
        store.put(name, content);
        acknowledged.add(name);
    }
}
