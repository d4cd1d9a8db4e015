package dev.crimp.storage.blob;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crimp.storage.blob.DownstreamException.Reason;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DirectoryBlobStoreTest extends BlobStoreContract {
    @TempDir
    Path folder;

    @Override
    protected BlobStore newStore() throws IOException {
        return new DirectoryBlobStore(root());
    }

    /** Run as another process. */
    public static void main(String[] args) throws IOException {
        new DirectoryBlobStore(Path.of(args[0])).close();
    }

    @Test
    void aRefusedSecondUserLeavesTheLockInPlaceForOtherProcesses() throws Exception {
        Path alias = Files.createSymbolicLink(folder.resolve("alias"), root());
        assertThatThrownBy(() -> new DirectoryBlobStore(alias)).hasMessageContaining("another Crimp is using");

        Process other = new ProcessBuilder(
                        ProcessHandle.current().info().command().orElseThrow(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        getClass().getName(),
                        root().toString())
                .redirectErrorStream(true)
                .start();
        assertThat(new String(other.getInputStream().readAllBytes(), UTF_8)).contains("another Crimp is using");
    }

    @Test
    void leftoversOfACrashAreNeverListedAndGoAtTheNextStart() throws IOException {
        Path leftover = Files.write(root().resolve(".crimp-tmp/1"), content(5));
        Files.write(Files.createDirectory(root().resolve("lost+found")).resolve("#12"), content(5));
        assertThat(names("")).isEmpty();

        blobs.close();
        blobs = newStore();
        assertThat(leftover).doesNotExist();
    }

    @Test
    void writesAndDeletesLeaveNoFilesOrNestedFoldersBehind() throws IOException {
        blobs.create("checkpoint/1/manifest", content(1));
        blobs.create("checkpoint/1/manifest", content(2));
        blobs.delete("checkpoint/1/manifest");
        assertThat(root().resolve("checkpoint")).isEmptyDirectory();
        assertThat(root().resolve(".crimp-tmp")).isEmptyDirectory();
    }

    @Test
    void anInterruptFailsOneCallOnly() throws IOException {
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> blobs.put("a", content(1))).isInstanceOf(InterruptedIOException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(blobs.create("a", content(1))).isTrue();
    }

    @Test
    void aDirectoryThatHasGoneIsNotAnEmptyStore() throws IOException {
        Files.move(root(), folder.resolve("unmounted"));
        assertThatThrownBy(() -> blobs.get("a")).hasMessageContaining("mounted");
        assertThatThrownBy(() -> names("")).hasMessageContaining("mounted");
        assertThatThrownBy(() -> blobs.put("log/1", content(1))).isInstanceOf(DownstreamException.class);
        assertThat(root()).doesNotExist();
    }

    @Test
    void nothingIsWrittenOnceTheLockIsReleased() throws IOException {
        blobs.close();
        assertThatThrownBy(() -> blobs.put("a", content(1))).hasMessageContaining("closed");
    }

    @Test
    void aFileInPlaceOfTheDirectoryIsNamed() throws IOException {
        Path file = Files.createFile(folder.resolve("file"));
        assertThatThrownBy(() -> new DirectoryBlobStore(file)).hasMessageContaining("is not a folder");
    }

    @Test
    void systemErrorsGetTheirReason() {
        Map.of(
                        new IOException("No space left on device"), Reason.FULL,
                        new FileSystemException("a", null, "Disk quota exceeded"), Reason.FULL,
                        new AccessDeniedException("a"), Reason.REFUSED,
                        new IOException("Input/output error"), Reason.UNAVAILABLE)
                .forEach((error, reason) -> assertThat(((DownstreamException) Disk.explain("write", error)).reason())
                        .isEqualTo(reason));
    }

    private Path root() {
        return folder.resolve("new/store");
    }
}
