package dev.crimp.storage.log;

import static dev.crimp.storage.meta.Rows.put;

import dev.crimp.reduction.seal.Sealer;
import dev.crimp.reduction.seal.Secret;
import dev.crimp.storage.blob.BlobStore;
import dev.crimp.storage.blob.FaultyBlobStore;
import dev.crimp.storage.blob.MemoryBlobStore;
import dev.crimp.storage.meta.MetaStore;
import dev.crimp.storage.meta.Rows;
import java.io.IOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A bucket, and the gateways that a test starts on it. */
final class Fleet implements AutoCloseable {
    final MemoryBlobStore bucket = new MemoryBlobStore();
    final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();

    // Unless a test asks, there is no checkpoint.
    long checkpointWeight = Long.MAX_VALUE;
    Duration poll = Duration.ofMillis(10);
    Duration patience = Duration.ofMinutes(1);
    boolean singleWriter;
    UUID storeId = new UUID(1, 2);

    private final Sealer sealer = new Sealer(List.of(new Secret(new byte[Secret.SIZE])), new SecureRandom());
    private final Path home;
    private final List<LoggedMetaStore> started = new CopyOnWriteArrayList<>();

    Fleet(Path home) {
        this.home = home;
    }

    FaultyBlobStore link() {
        return new FaultyBlobStore(bucket, 0);
    }

    Path folder(String name) {
        return home.resolve(name);
    }

    LoggedMetaStore start(String folder) throws IOException {
        return start(folder, bucket);
    }

    LoggedMetaStore start(String folder, BlobStore link) throws IOException {
        LogSettings settings = new LogSettings(
                0,
                singleWriter,
                checkpointWeight,
                poll,
                patience,
                Thread.ofVirtual().factory());
        LoggedMetaStore store = LoggedMetaStore.open(link, sealer, storeId, folder(folder), settings);
        started.add(store);
        return store;
    }

    /** What a gateway with an empty disk finds, tried on a copy of the bucket. */
    Map<String, String> recovered() throws IOException {
        try (LoggedMetaStore store = start("new-" + UUID.randomUUID(), bucket.copy())) {
            return store.read(Rows::all);
        }
    }

    /** Writes each key in an entry of its own. */
    static void write(MetaStore store, String... keys) throws IOException {
        for (String key : keys) {
            store.write(put(key, ""));
        }
    }

    /** Writes each key and then a checkpoint. */
    static void checkpointAfterEach(LoggedMetaStore store, String... keys) throws IOException {
        for (String key : keys) {
            write(store, key);
            store.checkpoint();
        }
    }

    /** The test's timeout ends the wait. */
    static void await(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            Thread.sleep(2);
        }
    }

    @Override
    public void close() throws IOException {
        threads.shutdownNow();
        for (LoggedMetaStore store : started) {
            store.close();
        }
    }
}
