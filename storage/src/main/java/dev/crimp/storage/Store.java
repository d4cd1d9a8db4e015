package dev.crimp.storage;

import com.google.common.io.Closer;
import dev.crimp.reduction.seal.Keyholder;
import dev.crimp.reduction.seal.Sealer;
import dev.crimp.storage.blob.BlobStore;
import dev.crimp.storage.content.ContentStore;
import dev.crimp.storage.content.ReducingContentStore;
import dev.crimp.storage.identity.StoreIdentity;
import dev.crimp.storage.index.RocksChunkIndex;
import dev.crimp.storage.log.LogSettings;
import dev.crimp.storage.log.LoggedMetaStore;
import dev.crimp.storage.meta.FencedException;
import dev.crimp.storage.meta.MetaStore;
import dev.crimp.storage.rocks.Rocks;
import dev.crimp.storage.usage.ContentUsage;
import dev.crimp.storage.usage.StoreUsage;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;

/** An open store, of which this gateway is the only writer. */
public final class Store implements Closeable {
    private static final List<String> OTHER_BLOBS = List.of("config", "keys/", "log/", "checkpoint/");

    /**
     * What to open.
     *
     * @param data a local folder for what can be rebuilt
     * @param memoryBytes heap for caches and staged chunks; the local databases take under half as much again outside it
     * @param singleWriter whether to accept a downstream that has no create-if-absent
     */
    public record Settings(BlobStore blobs, Keyholder keyholder, Path data, long memoryBytes, boolean singleWriter) {}

    private final Closer opened;
    private final BlobStore blobs;
    private final LoggedMetaStore meta;
    private final ContentStore contents;
    private final boolean created;

    private Store(Settings settings, Closer opened) throws IOException {
        this.opened = opened;
        SecureRandom random = new SecureRandom();
        long memory = settings.memoryBytes;
        blobs = opened.register(settings.blobs);
        DataFolder data = new DataFolder(settings.data, blobs);
        StoreIdentity identity =
                StoreIdentity.openOrCreate(blobs, settings.keyholder, settings.singleWriter, data::check, random);
        created = identity.created();
        // Before the takeover, so that a folder in use or out of space fences nobody.
        RocksChunkIndex index = opened.register(
                new RocksChunkIndex(Rocks.open(settings.data.resolve("index"), memory / 4), memory / 32));
        data.claim(identity.config().id());
        Sealer sealer = identity.sealer(random);
        meta = opened.register(LoggedMetaStore.open(
                blobs,
                sealer,
                identity.config().id(),
                settings.data.resolve("meta"),
                LogSettings.usual(memory / 8, settings.singleWriter)));
        ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor();
        opened.register(() -> {
            executor.shutdownNow();
            executor.close();
        });
        contents = new ReducingContentStore(
                new ReducingContentStore.Parts(identity, blobs, meta, index, executor, InstantSource.system(), random),
                memory);
    }

    /** Opens the store, or creates one where there is nothing, and takes it over. The store closes the blobs. */
    public static Store open(Settings settings) throws IOException {
        Closer opened = Closer.create();
        try {
            return new Store(settings, opened);
        } catch (IOException | RuntimeException e) {
            try (opened) {
                throw e;
            }
        }
    }

    /** Whether opening made a new store. */
    public boolean created() {
        return created;
    }

    public MetaStore meta() {
        return meta;
    }

    public ContentStore contents() {
        return contents;
    }

    /** Completes if another gateway takes the store over. */
    public CompletableFuture<FencedException> fenced() {
        return meta.fenced();
    }

    public StoreUsage usage() throws IOException {
        ContentUsage content = meta.read(ContentUsage::read);
        AtomicLong stored = new AtomicLong(content.containerBytes());
        for (String prefix : OTHER_BLOBS) {
            blobs.list(prefix, blob -> {
                stored.addAndGet(blob.size());
                return true;
            });
        }
        return new StoreUsage(content, stored.get());
    }

    /** Uploads that have not finished fail. */
    @Override
    public void close() throws IOException {
        opened.close();
    }
}
