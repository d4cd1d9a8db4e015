package dev.crimp.storage.blob;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.crimp.storage.blob.DownstreamException.Reason;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps a directory to one user. The system releases the lock when the process dies. */
final class DirectoryLock implements Closeable {
    static final String NAME = ".crimp-lock";

    /** Closing any descriptor of a file drops the whole process's lock on it, so none is opened twice. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path file;
    private final FileChannel channel;

    DirectoryLock(Path directory) throws IOException {
        file = directory.toRealPath().resolve(NAME);
        if (Files.exists(file, NOFOLLOW_LINKS)) {
            Disk.inspect(file);
        }
        if (!HELD.add(file)) {
            throw inUse(directory);
        }
        try {
            channel = FileChannel.open(file, CREATE, WRITE, NOFOLLOW_LINKS);
        } catch (IOException e) {
            HELD.remove(file);
            throw e;
        }
        try {
            if (channel.tryLock() == null) {
                throw inUse(directory);
            }
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    boolean isHeld() {
        return channel.isOpen();
    }

    @Override
    public synchronized void close() throws IOException {
        if (channel.isOpen()) {
            channel.close();
            HELD.remove(file);
        }
    }

    private static DownstreamException inUse(Path directory) {
        return new DownstreamException(
                Reason.REFUSED, "another Crimp is using " + directory + "; stop it, or choose another store", null);
    }
}
