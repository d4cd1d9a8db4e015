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
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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

    @ParameterizedTest
    @CsvSource({".crimp-tmp, ..", ".crimp-lock, ../absent"})
    void aLinkInPlaceOfItsOwnFilesStopsAStart(String name, String target) throws IOException {
        blobs.close();
        Path key = Files.write(root().resolveSibling("key"), content(1));
        Files.delete(root().resolve(name));
        Files.createSymbolicLink(root().resolve(name), Path.of(target));
        assertThatThrownBy(this::newStore).hasMessageContaining(name + " is a symbolic link");
        assertThat(key).exists();
        assertThat(root().resolveSibling("absent")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"checkpoint", "checkpoint/1", "checkpoint/1/manifest"})
    void noCallFollowsALink(String link) throws IOException {
        String name = "checkpoint/1/manifest";
        Path outside = folder.resolve("outside");
        Files.createDirectories(outside.resolve(name).getParent());
        Files.write(outside.resolve(name), content(1));
        Files.createDirectories(root().resolve(link).getParent());
        Files.createSymbolicLink(root().resolve(link), outside.resolve(link));
        for (ThrowingCallable call : List.<ThrowingCallable>of(
                () -> blobs.get(name),
                () -> blobs.put(name, content(2)),
                () -> blobs.create(name, content(2)),
                () -> blobs.delete(name),
                () -> names("checkpoint/"))) {
            assertThatThrownBy(call).hasMessageContaining(link + " is a symbolic link");
        }
        assertThat(outside.resolve(name)).hasBinaryContent(content(1));
    }

    @Test
    void theDirectoryItselfMayBeALink() throws IOException {
        blobs.close();
        blobs = new DirectoryBlobStore(Files.createSymbolicLink(folder.resolve("alias"), root()));
        blobs.put("log/1", content(1));
        assertThat(names("")).containsExactly("log/1");
    }

    @Test
    void aWriteSyncsItsContentAndThenEveryFolderThatChanged() throws IOException {
        Path store = folder.resolve("fresh/store");
        Path events = folder.resolve("events.jfr");
        try (Recording recording = new Recording()) {
            recording.enable("jdk.FileForce").withoutThreshold();
            recording.start();
            try (BlobStore fresh = new DirectoryBlobStore(store)) {
                fresh.put("a/b/c", content(1));
                fresh.create("a/b/d", content(1));
            }
            recording.dump(events);
        }
        assertThat(RecordingFile.readAllEvents(events).stream()
                        .sorted(Comparator.comparing(RecordedEvent::getStartTime))
                        .map(event -> Path.of(event.getString("path")))
                        .filter(path -> path.startsWith(folder))
                        .map(path -> store.relativize(path).toString()))
                .containsExactly("../..", "..", ".crimp-tmp/1", "", "a", "a/b", ".crimp-tmp/2", "a/b");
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
