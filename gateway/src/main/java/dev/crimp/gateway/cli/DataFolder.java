package dev.crimp.gateway.cli;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** The folder that {@code --data} names. It shows object names in the clear, and may be deleted at any time. */
final class DataFolder {
    private static final String LOCK = "crimp.lock";

    private DataFolder() {}

    /** Makes the folder private, and keeps other gateways out of it until the result is closed. */
    static Closeable claim(Path folder) throws IOException {
        if (!Files.exists(folder.resolve(LOCK)) && !Folders.isUnused(folder)) {
            throw new UsageException(
                    "--data %s holds files that are not Crimp's; name a new or empty folder".formatted(folder));
        }
        Folders.createPrivate(folder);
        Files.setPosixFilePermissions(folder, Folders.OWNER_ONLY);
        FileChannel lock = FileChannel.open(folder.resolve(LOCK), CREATE, WRITE);
        if (lock.tryLock() == null) {
            lock.close();
            throw new IOException("another gateway is using %s; stop it, or name another --data".formatted(folder));
        }
        return lock;
    }
}
