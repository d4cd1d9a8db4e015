package dev.crimp.storage.blob;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.crimp.storage.blob.DownstreamException.Reason;
import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/** File operations. Each has a channel of its own, because an interrupt closes the channel that it meets. */
final class Disk {
    /** The JDK moves heap bytes through a direct buffer as large as the call, and keeps it for the thread's life. */
    private static final int STEP = 256 << 10;

    private Disk() {}

    static void writeSynced(Path file, byte[] content) throws IOException {
        try (FileChannel out = FileChannel.open(file, CREATE_NEW, WRITE)) {
            int done = 0;
            while (done < content.length) {
                done += out.write(step(content, done));
            }
            out.force(true);
        }
    }

    static byte[] read(Path file, long offset, int length) throws IOException {
        try (FileChannel in = FileChannel.open(file, NOFOLLOW_LINKS)) {
            byte[] content = new byte[Math.clamp(in.size() - offset, 0, length)];
            int done = 0;
            while (done < content.length) {
                int count = in.read(step(content, done), offset + done);
                if (count < 0) {
                    throw new EOFException(file + " shrank while it was read");
                }
                done += count;
            }
            return content;
        }
    }

    /** Refuses all but plain files and folders. */
    static BasicFileAttributes inspect(Path path) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
        if (!attributes.isRegularFile() && !attributes.isDirectory()) {
            throw new DownstreamException(
                    Reason.REFUSED,
                    path + " is a symbolic link or a special file, which a store must not hold;"
                            + " remove it, or move what it stands for into its place",
                    null);
        }
        return attributes;
    }

    static void syncFolder(Path folder) throws IOException {
        try (FileChannel channel = FileChannel.open(folder)) {
            channel.force(true);
        }
    }

    /** Creates a folder and its missing parents durably. */
    static void createFolder(Path folder) throws IOException {
        Path parent = folder.getParent();
        if (parent != null && !Files.isDirectory(folder)) {
            createFolder(parent);
            Files.createDirectories(folder);
            syncFolder(parent);
        }
    }

    /** Says what the failure of {@code action} means. The JDK gives most error numbers only as text. */
    static IOException explain(String action, IOException cause) {
        String detail = String.valueOf(cause.getMessage());
        return switch (cause) {
            case DownstreamException explained -> explained;
            case ClosedByInterruptException _ -> new InterruptedIOException("interrupted: cannot " + action);
            case AccessDeniedException _ ->
                failure(Reason.REFUSED, action, "no permission for " + detail + "; check its owner and mode", cause);
            case FileAlreadyExistsException _ ->
                failure(Reason.REFUSED, action, detail + " is not a folder; choose another place", cause);
            case IOException _
            when detail.contains("No space left") || detail.contains("quota exceeded") ->
                failure(Reason.FULL, action, detail + "; free some space", cause);
            case IOException _
            when detail.contains("Read-only file system") || detail.contains("not permitted") ->
                failure(Reason.REFUSED, action, detail + "; use a writable file system that has hard links", cause);
            default -> failure(Reason.UNAVAILABLE, action, cause + "; check the disk", cause);
        };
    }

    private static DownstreamException failure(Reason reason, String action, String advice, IOException cause) {
        return new DownstreamException(reason, "cannot " + action + ": " + advice, cause);
    }

    private static ByteBuffer step(byte[] content, int from) {
        return ByteBuffer.wrap(content, from, Math.min(STEP, content.length - from));
    }
}
