package dev.crimp.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.core.sync.RequestBody;

/** {@code -Dcrimp.seed=N} repeats a run's writes, and {@code -Dcrimp.rounds=N} makes it longer. */
class CrashTest {
    private static final int WRITERS = 6;
    private static final String FILLER = "filler";

    private final long seed = Long.getLong("crimp.seed", System.nanoTime());

    @ParameterizedTest
    @EnumSource
    void acknowledgedWritesSurviveKillAndTheLossOfData(TestStore.Kind kind, @TempDir Path home) throws Exception {
        System.out.println("Seed: " + seed);
        TestStore store = TestStore.create(kind, home);
        byte[] content = Samples.text(seed, 6 * Samples.MIB);
        List<Writer> writers = IntStream.range(0, WRITERS)
                .mapToObj(number -> new Writer("writer" + number + "/", seed + number, content))
                .toList();

        int rounds = Integer.getInteger("crimp.rounds", kind == TestStore.Kind.DIRECTORY ? 3 : 2);
        int fillers = 0;
        for (int round = 0; round < rounds; round++) {
            try (Gateway gateway = store.crimp.serve()) {
                if (round == 0) {
                    gateway.bucket.create();
                    gateway.s3.createBucket(request -> request.bucket(FILLER));
                }
                check(gateway, writers);
                // Only in a directory, where thousands of log entries take seconds.
                if (round == 2 && kind == TestStore.Kind.DIRECTORY) {
                    fillers = fillUntilCheckpoint(gateway, home.resolve("store/checkpoint"));
                }
                killUnder(writers, gateway, new Random(seed + round).nextInt(20, 60));
            }
            // What a killed gateway leaves in --data must do no harm either.
            if (round % 4 != 1) {
                store.deleteData();
            }
        }
        try (Gateway gateway = store.crimp.serve()) {
            assertThat(check(gateway, writers)).isNotEmpty();
            assertThat(gateway.s3
                            .listObjectsV2Paginator(request -> request.bucket(FILLER))
                            .contents())
                    .hasSize(fillers);
        }
    }

    private static List<String> check(Gateway gateway, List<Writer> writers) {
        List<String> existing = writers.stream()
                .flatMap(writer -> writer.check(gateway.bucket).stream())
                .toList();
        assertThat(gateway.bucket.keys()).containsExactlyElementsOf(existing);
        return existing;
    }

    /** Writes empty objects one at a time, which makes a log entry of each, and returns how many it took. */
    private static int fillUntilCheckpoint(Gateway gateway, Path checkpoints) {
        int count = 0;
        while (!hasManifest(checkpoints)) {
            assertThat(count).as("entries without a checkpoint").isLessThan(5000);
            String key = Integer.toString(count++);
            gateway.s3.putObject(request -> request.bucket(FILLER).key(key), RequestBody.empty());
        }
        return count;
    }

    private static boolean hasManifest(Path checkpoints) {
        File[] begun = checkpoints.toFile().listFiles();
        return begun != null && Stream.of(begun).anyMatch(checkpoint -> new File(checkpoint, "manifest").exists());
    }

    /** The writer that gets the last acknowledgement kills at once, while the others are in mid-request. */
    private static void killUnder(List<Writer> writers, Gateway gateway, int writes) throws Exception {
        var remaining = new AtomicInteger(writes);
        List<Callable<Void>> loops = Lists.transform(writers, writer -> () -> {
            try {
                do {
                    writer.writeOnce(gateway.bucket);
                } while (remaining.decrementAndGet() != 0);
            } catch (SdkClientException e) {
                if (remaining.get() > 0) {
                    throw e;
                }
            } finally {
                gateway.process.close();
            }
            return null;
        });
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            for (Future<Void> loop : threads.invokeAll(loops)) {
                loop.get();
            }
        }
    }
}
