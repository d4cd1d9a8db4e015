package dev.crimp.storage.staging;

import dev.crimp.reduction.frame.Entry;
import dev.crimp.reduction.frame.Frame;
import dev.crimp.reduction.pipeline.Tasks;
import dev.crimp.reduction.seal.BlobCipher;
import dev.crimp.storage.blob.BlobStore;
import dev.crimp.storage.container.Container;
import dev.crimp.storage.container.ContainerMap;
import dev.crimp.storage.container.ContainerWriter;
import dev.crimp.storage.container.PlacedFrame;
import dev.crimp.storage.fetch.FrameCache;
import dev.crimp.storage.index.RocksChunkIndex;
import dev.crimp.storage.meta.MetaStore;
import dev.crimp.storage.usage.ContentUsage;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes a full container through the steps that make it part of the store. */
public record Shipper(
        ContainerWriter writer, BlobStore blobs, MetaStore meta, RocksChunkIndex index, FrameCache cache) {
    private static final Logger LOG = LoggerFactory.getLogger(Shipper.class);

    /** Seals the container and makes it durable. Returns its table of contents. */
    List<PlacedFrame> write(PendingContainer pending) throws IOException {
        ContainerWriter.Sealed sealed = writer.seal(pending.takeCompressed());
        blobs.put(sealed.container().name(), sealed.blob().array());
        return sealed.frames();
    }

    /** Registers a durable container, and returns once readers and the index know its chunks. */
    void register(PendingContainer pending, List<PlacedFrame> table) throws IOException {
        Container container = table.getFirst().container();
        ContentUsage usage = measure(pending.frames(), table);
        CompletableFuture<?> durable = meta.writeSoon(transaction -> {
            ContainerMap.register(transaction, container);
            usage.addTo(transaction);
            return container;
        });
        // The transactions that wait for this carry the registration into the log with them.
        pending.registered.complete(container);
        for (int i = 0; i < table.size(); i++) {
            Frame frame = pending.frames().get(i);
            if (table.get(i).length() < frame.encodedSize()) {
                cache.put(table.get(i), frame);
            }
        }
        try {
            index.add(table);
        } catch (IOException e) {
            LOG.warn("{} stays out of the chunk index until the next start: {}", container.name(), e.getMessage());
        }
        Tasks.await(durable);
    }

    private static ContentUsage measure(List<Frame> frames, List<PlacedFrame> table) {
        return new ContentUsage(
                frames.stream()
                        .flatMap(frame -> frame.listing().entries().stream())
                        .filter(entry -> !(entry instanceof Entry.Node))
                        .mapToLong(Entry::size)
                        .sum(),
                frames.stream().mapToLong(Frame::encodedSize).sum(),
                table.stream()
                        .mapToLong(frame -> frame.length() - BlobCipher.TAG_SIZE)
                        .sum(),
                table.getFirst().container().size());
    }
}
