package dev.crimp.storage.rocks;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;
import org.rocksdb.NativeLibraryLoader;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.Status;
import org.rocksdb.WriteBatch;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A RocksDB whose content can be rebuilt. Writes are not synced, so a power loss takes it back to an earlier batch, and
 * a damaged database opens empty. Use after {@link #close} is an exception, not a native crash.
 */
public final class Rocks implements Closeable {
    /** Work on the database, which lets no native object escape. */
    public interface Use<T extends @Nullable Object> {
        T run(RocksDB db) throws RocksDBException, IOException;
    }

    /** Fills a batch. */
    public interface Writes {
        void addTo(WriteBatch batch) throws RocksDBException, IOException;
    }

    private static final Logger LOG = LoggerFactory.getLogger(Rocks.class);
    /** Damage inside a table shows only when it is read. This file tells the next start. */
    private static final String DAMAGE_MARK = "DAMAGED";

    private static boolean libraryLoaded;

    private final Path folder;
    private final RocksOptions options;
    private final ReadWriteLock lifetime = new ReentrantReadWriteLock();
    private @Nullable RocksDB db;

    private Rocks(Path folder, long memoryBytes) {
        this.folder = folder;
        this.options = new RocksOptions(memoryBytes);
    }

    /** Opens or creates the database in {@code folder}. Its caches and write buffers share {@code memoryBytes}. */
    public static Rocks open(Path folder, long memoryBytes) throws IOException {
        loadLibrary();
        Files.createDirectories(folder);
        Rocks rocks = new Rocks(folder, memoryBytes);
        try {
            if (!rocks.openIntact()) {
                LOG.warn("The database in {} is damaged, and will be rebuilt", folder);
                rocks.openEmpty();
            }
            return rocks;
        } catch (RocksDBException | IOException e) {
            rocks.close();
            throw new IOException(
                    "cannot open %s (%s); check that it is writable and that no other Crimp uses it"
                            .formatted(folder, e.getMessage()),
                    e);
        }
    }

    /** Runs {@code use} while the database cannot close. Any number of threads may do so at once. */
    public <T extends @Nullable Object> T use(Use<T> use) throws IOException {
        lifetime.readLock().lock();
        try {
            return use.run(requireOpen());
        } catch (RocksDBException e) {
            throw failure(e);
        } finally {
            lifetime.readLock().unlock();
        }
    }

    /** Writes one atomic batch. */
    public void write(Writes writes) throws IOException {
        use(open -> {
            try (WriteBatch batch = new WriteBatch()) {
                writes.addTo(batch);
                open.write(options.writes, batch);
                return batch.count();
            }
        });
    }

    /** Removes every row. */
    public void clear() throws IOException {
        lifetime.writeLock().lock();
        try {
            requireOpen().close();
            db = null;
            openEmpty();
        } catch (RocksDBException e) {
            throw failure(e);
        } finally {
            lifetime.writeLock().unlock();
        }
    }

    /** What to throw for a failure of this database. */
    public IOException failure(RocksDBException cause) {
        String what = "the database in %s failed (%s); ".formatted(folder, cause.getMessage());
        if (!isDamage(cause)) {
            return new IOException(what + "check its disk", cause);
        }
        IOException failure = new IOException(what + "restart Crimp to rebuild it", cause);
        try {
            Files.write(folder.resolve(DAMAGE_MARK), new byte[0]);
        } catch (IOException e) {
            failure.addSuppressed(e);
        }
        return failure;
    }

    /** Waits for the uses in progress. */
    @Override
    public void close() {
        lifetime.writeLock().lock();
        try {
            if (db != null) {
                db.close();
                db = null;
            }
            options.close();
        } finally {
            lifetime.writeLock().unlock();
        }
    }

    private RocksDB requireOpen() throws IOException {
        if (db == null) {
            throw new IOException("the database in " + folder + " is closed");
        }
        return db;
    }

    private boolean openIntact() throws RocksDBException {
        try {
            if (Files.notExists(folder.resolve(DAMAGE_MARK))) {
                db = RocksDB.open(options.database, folder.toString());
            }
        } catch (RocksDBException e) {
            if (!isDamage(e)) {
                throw e;
            }
        }
        return db != null;
    }

    private void openEmpty() throws RocksDBException, IOException {
        // The mark outlives a crash that leaves some of the files.
        Path mark = Files.write(folder.resolve(DAMAGE_MARK), new byte[0]);
        RocksDB.destroyDB(folder.toString(), options.database);
        Files.delete(mark);
        db = RocksDB.open(options.database, folder.toString());
    }

    private static boolean isDamage(RocksDBException e) {
        return (e.getStatus() != null && e.getStatus().getCode() == Status.Code.Corruption)
                || String.valueOf(e.getMessage()).contains("No such file");
    }

    /** RocksDB itself deletes its unpacked library only on a clean exit. */
    private static synchronized void loadLibrary() throws IOException {
        if (libraryLoaded) {
            return;
        }
        Path unpacked = Files.createTempDirectory("crimp-rocksdb");
        try {
            NativeLibraryLoader.getInstance().loadLibrary(unpacked.toString());
        } finally {
            MoreFiles.deleteRecursively(unpacked, RecursiveDeleteOption.ALLOW_INSECURE);
        }
        RocksDB.loadLibrary();
        libraryLoaded = true;
    }
}
