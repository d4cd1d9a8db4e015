package dev.crimp.storage.index;

import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.pipeline.Tasks;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.storage.blob.DownstreamException;
import dev.crimp.storage.container.Container;
import dev.crimp.storage.container.ContainerMap;
import dev.crimp.storage.container.ContainerReader;
import dev.crimp.storage.container.PlacedFrame;
import dev.crimp.storage.meta.MetaStore;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Indexes the containers that the local index lacks, after it was lost or another gateway wrote to the store. */
public record IndexRefill(MetaStore meta, ContainerReader containers, RocksChunkIndex index, Executor executor) {
    private static final Logger LOG = LoggerFactory.getLogger(IndexRefill.class);
    /** A parsed table of contents can take as much memory as its container did when it was staged. */
    private static final int FETCHED_AT_ONCE = 4;

    private static final Duration PAUSE = Duration.ofSeconds(5);

    /** Goes through the containers from the oldest, so that the newest hints win. It outwaits a downstream that fails. */
    public void run() throws IOException, InterruptedException {
        ChunkNumber next = new ChunkNumber(0);
        while (true) {
            ChunkNumber from = next;
            List<Container> page = meta.read(reader -> ContainerMap.from(reader, from, FETCHED_AT_ONCE));
            if (page.isEmpty()) {
                return;
            }
            try {
                refill(page);
                next = page.getLast().last().plus(1);
            } catch (DownstreamException e) {
                LOG.warn("Refilling the chunk index waits for the downstream: {}", e.getMessage());
                Thread.sleep(PAUSE);
            }
        }
    }

    private void refill(List<Container> page) throws IOException {
        List<Future<List<PlacedFrame>>> tables = new ArrayList<>();
        for (Container container : page) {
            if (!index.has(container)) {
                tables.add(Tasks.start(executor, () -> containers.contents(container)));
            }
        }
        for (Future<List<PlacedFrame>> table : tables) {
            try {
                index.add(Tasks.await(table));
            } catch (DamageException e) {
                LOG.error("The store is damaged: {}", e.getMessage());
            }
        }
    }
}
