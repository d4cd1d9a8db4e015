package dev.crimp.storage.content;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.crimp.reduction.chunk.Domain;
import dev.crimp.reduction.chunk.DomainId;
import dev.crimp.reduction.pipeline.ContentReader;
import dev.crimp.reduction.pipeline.ContentWriter;
import dev.crimp.reduction.pipeline.Tasks;
import dev.crimp.reduction.recipe.ByteRange;
import dev.crimp.reduction.recipe.Entries;
import dev.crimp.reduction.recipe.Recipe;
import dev.crimp.reduction.seal.Sealer;
import dev.crimp.reduction.wire.Slice;
import dev.crimp.storage.blob.BlobStore;
import dev.crimp.storage.container.ContainerMap;
import dev.crimp.storage.container.ContainerReader;
import dev.crimp.storage.container.ContainerWriter;
import dev.crimp.storage.container.DamagedContainers;
import dev.crimp.storage.fetch.FrameCache;
import dev.crimp.storage.fetch.FrameDirectory;
import dev.crimp.storage.fetch.FrameFetcher;
import dev.crimp.storage.fetch.RegisteredChunks;
import dev.crimp.storage.fetch.StoredFrames;
import dev.crimp.storage.identity.StoreIdentity;
import dev.crimp.storage.index.IndexRefill;
import dev.crimp.storage.index.RocksChunkIndex;
import dev.crimp.storage.meta.MetaStore;
import dev.crimp.storage.meta.MetaWriter;
import dev.crimp.storage.staging.Epochs;
import dev.crimp.storage.staging.Lane;
import dev.crimp.storage.staging.LaneView;
import dev.crimp.storage.staging.Lanes;
import dev.crimp.storage.staging.Shipper;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The reduce-first pipeline on a store's containers. */
public final class ReducingContentStore implements ContentStore {
    private static final Logger LOG = LoggerFactory.getLogger(ReducingContentStore.class);
    /** What arrives before the index is refilled misses its duplicates for good, which is worth a short wait. */
    private static final Duration REFILL_WAIT = Duration.ofSeconds(5);

    private static final int DOMAINS_KEPT = 1024;

    private final StoreIdentity identity;
    private final RocksChunkIndex index;
    private final Executor executor;
    private final StoredFrames frames;
    private final Lanes lanes;
    private final Cache<DomainId, Domain> domains =
            Caffeine.newBuilder().maximumSize(DOMAINS_KEPT).build();
    private final CompletableFuture<Boolean> refilled = new CompletableFuture<>();

    /** What the content store runs on. The caller closes all of it. */
    public record Parts(
            StoreIdentity identity,
            BlobStore blobs,
            MetaStore meta,
            RocksChunkIndex index,
            Executor executor,
            InstantSource clock,
            SecureRandom random) {}

    /** Starts to refill the index. Caches and staged chunks take about {@code memoryBytes} of the heap. */
    public ReducingContentStore(Parts parts, long memoryBytes) throws IOException {
        identity = parts.identity;
        index = parts.index;
        executor = parts.executor;
        Sealer sealer = identity.sealer(parts.random);
        ContainerReader containers = new ContainerReader(parts.blobs, sealer);
        frames = new StoredFrames(
                new FrameDirectory(parts.meta, index, containers, memoryBytes / 12),
                new FrameFetcher(containers, executor, memoryBytes / 6),
                new FrameCache(memoryBytes / 3),
                new DamagedContainers(parts.meta));
        // A staged chunk is held up to three times: plain, compressed and sealed.
        lanes = new Lanes(
                memoryBytes / 7,
                new Epochs(parts.meta, parts.clock),
                new Shipper(new ContainerWriter(sealer, parts.random), parts.blobs, parts.meta, index, frames.cache()),
                executor);
        IndexRefill refill = new IndexRefill(parts.meta, containers, index, executor);
        executor.execute(() -> refill(refill));
    }

    @Override
    public Upload upload(DomainId domain) throws IOException {
        return begin(domain);
    }

    @Override
    public Recipe join(DomainId domain, List<Recipe> parts) throws IOException {
        try (LaneUpload upload = begin(domain)) {
            for (Recipe part : parts) {
                upload.writer.write(part);
            }
            return upload.finish();
        }
    }

    @Override
    public void retain(MetaWriter transaction, Recipe recipe) throws IOException {
        // Containers are registered after all that they depend on, so the root answers for the whole tree.
        if (recipe.size() > 0 && ContainerMap.holding(transaction, recipe.root()) == null) {
            throw Entries.missing(recipe.root());
        }
    }

    @Override
    public void read(Recipe recipe, ByteRange range, OutputStream out) throws IOException {
        try (RegisteredChunks chunks = frames.forReading(recipe.domain())) {
            new ContentReader(keyed(recipe.domain()), chunks, executor, recipe, range).transferTo(out);
        }
    }

    private LaneUpload begin(DomainId domain) throws IOException {
        if (!refilled.isDone()) {
            Tasks.await(refilled.completeOnTimeout(false, REFILL_WAIT.toMillis(), TimeUnit.MILLISECONDS));
        }
        Lane lane = lanes.of(domain);
        RegisteredChunks chunks = frames.forWriting(domain);
        LaneView view = lane.view(chunks, index);
        return new LaneUpload(lane, chunks, new ContentWriter(keyed(domain), view, view, lane, executor));
    }

    private Domain keyed(DomainId domain) {
        return domains.get(
                domain,
                id -> new Domain(
                        id, identity.keys().reduction(), identity.config().chunking()));
    }

    private void refill(IndexRefill refill) {
        try {
            refill.run();
        } catch (InterruptedException | InterruptedIOException | RejectedExecutionException e) {
            LOG.debug("The store closed while its chunk index was refilled", e);
        } catch (IOException e) {
            LOG.warn("The chunk index stays incomplete until the next start: {}", e.getMessage());
        } finally {
            refilled.complete(true);
        }
    }

    private record LaneUpload(Lane lane, RegisteredChunks chunks, ContentWriter writer) implements Upload {
        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            writer.write(new Slice(bytes, offset, length));
        }

        @Override
        public Recipe finish() throws IOException {
            Recipe recipe = writer.finish();
            lane.awaitRegistered(recipe.root());
            return recipe;
        }

        /** Its chunks stay in the lane, where other uploads may have come to depend on them. */
        @Override
        public void close() {
            chunks.close();
        }
    }
}
