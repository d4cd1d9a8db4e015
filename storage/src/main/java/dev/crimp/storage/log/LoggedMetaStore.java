package dev.crimp.storage.log;

import dev.crimp.reduction.seal.Sealer;
import dev.crimp.storage.blob.BlobStore;
import dev.crimp.storage.meta.FencedException;
import dev.crimp.storage.meta.MetaStore;
import dev.crimp.storage.rocks.Rocks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A MetaStore in a local RocksDB, whose write-ahead log is downstream. One gateway at a time has it open. */
public final class LoggedMetaStore implements MetaStore {
    private static final Logger LOG = LoggerFactory.getLogger(LoggedMetaStore.class);

    private final State state;
    private final ExecutorService executor;
    private final CommitQueue queue;
    private final Committer committer;
    private final Checkpointer checkpointer;

    private interface Loop {
        void run() throws InterruptedException;
    }

    private LoggedMetaStore(
            BlobStore blobs,
            SealedBlobs sealed,
            Position origin,
            Path folder,
            LogSettings settings,
            State state,
            ExecutorService executor)
            throws IOException {
        this.state = state;
        this.executor = executor;
        Log log = new Log(blobs, sealed, executor);
        Checkpoints checkpoints = new Checkpoints(blobs, sealed, executor);
        Recovery.Outcome start = new Recovery(blobs, log, checkpoints, state, origin, folder).run();
        queue = new CommitQueue(state, settings.patience());
        committer = new Committer(queue, log, state, new Knock(blobs), settings.poll(), start.head());
        checkpointer = new Checkpointer(log, checkpoints, state, settings, start);
        // Nothing is acknowledged on a log that cannot be replayed. Without conditions, the last write of a killed
        // gateway may yet land on the takeover entry.
        if (settings.singleWriter() || state.read(OwnRows::isRepairDue)) {
            checkpointer.checkpointAtStart();
        }
    }

    /**
     * Brings {@code folder} up to date, or rebuilds it, and takes the store over from any gateway that has it open. The
     * caller keeps {@code blobs}, and closes it afterwards.
     *
     * @throws DamageException if the downstream cannot give the whole history
     * @throws IOException if the folder belongs to another store, or has seen writes that the downstream lacks
     */
    public static LoggedMetaStore open(BlobStore blobs, Sealer sealer, UUID storeId, Path folder, LogSettings settings)
            throws IOException {
        State state = new RocksState(Rocks.open(folder, settings.memoryBytes()));
        ExecutorService executor = Executors.newThreadPerTaskExecutor(settings.threads());
        try {
            LoggedMetaStore store = new LoggedMetaStore(
                    blobs, new SealedBlobs(sealer), Position.origin(storeId), folder, settings, state, executor);
            store.start(() -> store.committer.commit(store.checkpointer::logged));
            store.start(store.committer::watch);
            store.start(store.checkpointer::run);
            return store;
        } catch (IOException | RuntimeException e) {
            release(executor, state);
            throw e;
        }
    }

    /**
     * Completes when another gateway has taken the store over, and fails if the log stops for an unforeseen reason.
     * From then on, reads fail as well as writes.
     */
    public CompletableFuture<FencedException> fenced() {
        // On a thread of its own, so that what is chained to it can close the store.
        return committer.fenced().whenCompleteAsync((_, _) -> {}, Thread::startVirtualThread);
    }

    @Override
    public <T extends @Nullable Object> T read(Query<T> query) throws IOException {
        queue.checkRunning();
        return state.read(query);
    }

    @Override
    public <T extends @Nullable Object> T write(Transaction<T> transaction) throws IOException {
        return queue.write(transaction);
    }

    @Override
    public CompletableFuture<?> writeSoon(Transaction<?> transaction) throws IOException {
        return queue.writeSoon(transaction);
    }

    /** Commits what is pending, unless the downstream is out. */
    @Override
    public void close() throws IOException {
        try {
            queue.flush();
        } catch (IOException e) {
            LOG.debug("Closing with writes that were never acknowledged: {}", e.getMessage());
        }
        queue.stop(new IOException("the store is closed"));
        release(executor, state);
    }

    /** Writes a checkpoint and truncates, in the caller's thread. */
    void checkpoint() throws IOException {
        checkpointer.checkpoint();
    }

    private void start(Loop loop) {
        executor.execute(() -> {
            try {
                loop.run();
            } catch (InterruptedException | RuntimeException | Error e) {
                if (!executor.isShutdown()) {
                    LOG.error("The log has stopped", e);
                    IOException failure = new IOException("the log has stopped (" + e + "); restart Crimp", e);
                    queue.stop(failure);
                    committer.fenced().completeExceptionally(failure);
                }
            }
        });
    }

    private static void release(ExecutorService executor, State state) throws IOException {
        executor.shutdownNow();
        executor.close();
        state.close();
    }
}
