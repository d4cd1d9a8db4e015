package dev.crimp.storage.blob;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.crimp.storage.blob.DownstreamException.Reason;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;

/**
 * Blobs as files under a directory, which one process at a time may use. The directory may be a symbolic link. One below
 * it is refused, since it would lead writes and deletions out of the store.
 */
public final class DirectoryBlobStore implements BlobStore {
    private static final String SCRATCH = ".crimp-tmp";
    private static final Set<String> UNLISTED = Set.of(SCRATCH, DirectoryLock.NAME, "lost+found");

    private final Path root;
    private final Path scratch;
    private final DirectoryLock lock;
    private final AtomicLong scratchFiles = new AtomicLong();
    /** A folder can exist without being durable, while another thread makes it or after a crash. */
    private final Set<Path> durableFolders = ConcurrentHashMap.newKeySet();
    /** Shared to add a file to a folder, exclusive to remove an empty folder. */
    private final ReadWriteLock folders = new ReentrantReadWriteLock();

    /** Creates the directory if need be, takes its lock, and removes what a crash left half-written. */
    public DirectoryBlobStore(Path root) throws IOException {
        this.root = root.toAbsolutePath();
        scratch = this.root.resolve(SCRATCH);
        try {
            Disk.createFolder(this.root);
            lock = new DirectoryLock(this.root);
        } catch (IOException e) {
            throw Disk.explain("open " + root, e);
        }
        try {
            MoreFiles.deleteDirectoryContents(
                    Files.createDirectories(resolve(SCRATCH)), RecursiveDeleteOption.ALLOW_INSECURE);
        } catch (IOException e) {
            lock.close();
            throw Disk.explain("empty " + scratch, e);
        }
    }

    @Override
    public void put(String name, byte[] content) throws IOException {
        write(name, content, true);
    }

    @Override
    public boolean create(String name, byte[] content) throws IOException {
        return write(name, content, false);
    }

    @Override
    public byte @Nullable [] get(String name, long offset, int length) throws IOException {
        Path file = resolve(name);
        try {
            return Disk.read(file, offset, length);
        } catch (NoSuchFileException e) {
            checkPresent();
            return null;
        } catch (IOException e) {
            throw Disk.explain("read " + file, e);
        }
    }

    @Override
    public void list(String prefix, Visitor visitor) throws IOException {
        checkPresent();
        walk(prefix.substring(0, prefix.lastIndexOf('/') + 1), prefix, visitor);
    }

    @Override
    public void delete(String name) throws IOException {
        Path file = resolve(name);
        try {
            Files.deleteIfExists(file);
            // Only nested folders come and go.
            if (name.indexOf('/') != name.lastIndexOf('/')) {
                removeIfEmpty(parent(file));
            }
        } catch (IOException e) {
            throw Disk.explain("delete " + file, e);
        }
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }

    @Override
    public String toString() {
        return root.toString();
    }

    private boolean write(String name, byte[] content, boolean replace) throws IOException {
        Path file = resolve(name);
        Path written = resolve(SCRATCH).resolve(Long.toString(scratchFiles.incrementAndGet()));
        try (Closeable _ = () -> Files.deleteIfExists(written)) {
            Disk.writeSynced(written, content);
            return publish(written, file, replace);
        } catch (IOException e) {
            throw Disk.explain("write " + file, e);
        }
    }

    private boolean publish(Path written, Path file, boolean replace) throws IOException {
        folders.readLock().lock();
        try {
            makeDurable(parent(file));
            boolean published = true;
            try {
                if (replace) {
                    Files.move(written, file, StandardCopyOption.ATOMIC_MOVE);
                } else {
                    Files.createLink(file, written);
                }
            } catch (FileAlreadyExistsException e) {
                published = false;
            }
            // Also when the name is taken: the attempt that took it may have failed before this step.
            Disk.syncFolder(parent(file));
            return published;
        } finally {
            folders.readLock().unlock();
        }
    }

    private void makeDurable(Path folder) throws IOException {
        if (!folder.equals(root) && !durableFolders.contains(folder)) {
            makeDurable(parent(folder));
            Files.createDirectories(folder);
            Disk.syncFolder(parent(folder));
            durableFolders.add(folder);
        }
    }

    private void removeIfEmpty(Path folder) throws IOException {
        folders.writeLock().lock();
        try {
            Files.deleteIfExists(folder);
            durableFolders.remove(folder);
        } catch (DirectoryNotEmptyException _) {
            // It goes with its last blob.
        } finally {
            folders.writeLock().unlock();
        }
    }

    private boolean walk(String folder, String prefix, Visitor visitor) throws IOException {
        for (Listed child : children(folder, prefix)) {
            if (!(child.name().endsWith("/") ? walk(child.name(), prefix, visitor) : visitor.visit(child))) {
                return false;
            }
        }
        return true;
    }

    /** A folder's name ends in a slash, which sorts it where its blobs belong. */
    private List<Listed> children(String folder, String prefix) throws IOException {
        List<Listed> children = new ArrayList<>();
        Path path = resolve(folder);
        try (DirectoryStream<Path> files = Files.newDirectoryStream(path)) {
            for (Path file : files) {
                String name = folder + file.getFileName();
                if (name.startsWith(prefix) && !UNLISTED.contains(name)) {
                    describe(name, file).ifPresent(children::add);
                }
            }
        } catch (NoSuchFileException e) {
            return List.of();
        } catch (DirectoryIteratorException e) {
            throw Disk.explain("list " + path, requireNonNull(e.getCause()));
        } catch (IOException e) {
            throw Disk.explain("list " + path, e);
        }
        children.sort(Comparator.comparing(Listed::name));
        return children;
    }

    private static Optional<Listed> describe(String name, Path file) throws IOException {
        try {
            BasicFileAttributes attributes = Disk.inspect(file);
            return Optional.of(new Listed(attributes.isDirectory() ? name + "/" : name, attributes.size()));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    private Path resolve(String name) throws IOException {
        checkArgument(!name.startsWith("/") && !name.contains(".."), "not a blob's name: %s", name);
        if (!lock.isHeld()) {
            throw new DownstreamException(Reason.UNAVAILABLE, root + " is closed", null);
        }
        Path file = root.resolve(name);
        try {
            Path step = root;
            for (String part : Splitter.on('/').omitEmptyStrings().split(name)) {
                step = step.resolve(part);
                Disk.inspect(step);
            }
        } catch (NoSuchFileException _) {
            // What is absent leads nowhere.
        } catch (IOException e) {
            throw Disk.explain("reach " + file, e);
        }
        return file;
    }

    /** A disk that was unmounted must not pass for an empty store. */
    private void checkPresent() throws DownstreamException {
        if (!Files.isDirectory(scratch)) {
            throw new DownstreamException(
                    Reason.UNAVAILABLE, scratch + " has gone; check that its disk is mounted", null);
        }
    }

    private static Path parent(Path path) {
        return requireNonNull(path.getParent());
    }
}
