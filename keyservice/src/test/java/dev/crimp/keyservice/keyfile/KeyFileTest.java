package dev.crimp.keyservice.keyfile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crimp.reduction.seal.FormatException;
import dev.crimp.reduction.seal.StoreKeys;
import dev.crimp.reduction.seal.WrongKeyException;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.Slice;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeyFileTest {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final String NAME = "keys/1";

    private final StoreKeys keys = StoreKeys.generate(RANDOM);

    @TempDir
    Path folder;

    private Path path;
    private KeyFile key;
    private byte[] document;
    private String line;

    @BeforeEach
    void createKey() throws IOException {
        path = folder.resolve("new folder/key");
        key = KeyFile.create(path, RANDOM);
        document = key.lock(NAME, keys);
        line = Files.readString(path).strip();
    }

    @Test
    void aKeyIsOneLineForItsOwnerOnly() throws IOException {
        assertThat(Files.readString(path)).matches("crimp-key-[0-9a-f]{64}-[0-9a-f]{8}\n");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                .isEqualTo("rw-------");
    }

    @Test
    void aKeyIsNeverOverwritten() throws IOException {
        assertThatThrownBy(() -> KeyFile.create(path, RANDOM)).hasMessageContaining("it exists");
        assertOpens(KeyFile.load(path, RANDOM), document);
    }

    @Test
    void aKeySurvivesEditors() throws IOException {
        for (byte[] saved : List.of(
                line.getBytes(UTF_8),
                ("\uFEFF  " + line + " \r\n\r\n").getBytes(UTF_8),
                (line.substring(0, 40) + "\n" + line.substring(40).toUpperCase(Locale.ROOT)).getBytes(UTF_8),
                line.getBytes(StandardCharsets.UTF_16))) {
            assertOpens(KeyFile.load(Files.write(path, saved), RANDOM), document);
        }
    }

    @Test
    void aTypoIsNamedWithoutQuotingTheKey() throws IOException {
        for (int at = "crimp-key-".length(); at < line.length(); at++) {
            for (String typo : List.of(line.charAt(at) == '0' ? "1" : "0", "", "z")) {
                Files.writeString(path, line.substring(0, at) + typo + line.substring(at + 1));
                assertThatThrownBy(() -> KeyFile.load(path, RANDOM))
                        .hasMessageContaining("mistyped")
                        .hasMessageNotContainingAny(line.substring(10, 20), line.substring(60, 70));
            }
        }
    }

    @Test
    void aKeyInPlaceOfThePathIsNeverQuoted() throws IOException {
        for (String given :
                List.of(line, line + "\n", line.toUpperCase(Locale.ROOT), line.substring(0, 60), line.substring(10))) {
            for (ThrowingCallable call : List.<ThrowingCallable>of(
                    () -> KeyFile.load(Path.of(given), RANDOM), () -> KeyFile.create(folder.resolve(given), RANDOM))) {
                assertThatThrownBy(call)
                        .hasMessage(
                                "a key was given in place of the key file's path; put the key in a file, and name that file")
                        .hasNoCause();
            }
        }
        assertOpens(KeyFile.load(Files.move(path, folder.resolve("crimp-key-production")), RANDOM), document);
    }

    @Test
    void aNewKeyIsSyncedWithEveryFolderThatChanged() throws IOException {
        Path events = folder.resolve("events.jfr");
        try (Recording recording = new Recording()) {
            recording.enable("jdk.FileForce").withoutThreshold();
            recording.start();
            KeyFile.create(folder.resolve("a/key"), RANDOM);
            recording.dump(events);
        }
        assertThat(RecordingFile.readAllEvents(events))
                .extracting(event -> Path.of(event.getString("path")))
                .contains(folder, folder.resolve("a/key"), folder.resolve("a"));
    }

    @Test
    void whatIsNoKeyFileIsNamed() throws IOException {
        assertThatThrownBy(() -> KeyFile.load(folder.resolve("none"), RANDOM)).hasMessageContaining("no such file");
        assertThatThrownBy(() -> KeyFile.load(folder, RANDOM)).hasMessageContaining(folder.toString());
        Files.writeString(path, "");
        assertThatThrownBy(() -> KeyFile.load(path, RANDOM)).hasMessageContaining("crimp key new");
    }

    @Test
    void aKeyOpensItsOwnSlotAmongOthers() throws IOException {
        KeyFile other = KeyFile.create(folder.resolve("other"), RANDOM);
        assertThatThrownBy(() -> other.unlock(NAME, document)).isInstanceOf(WrongKeyException.class);

        byte[] shared = new KeySlots(
                        List.of(new KeySlots.Slot(99, Slice.EMPTY), slot(other.lock(NAME, keys)), slot(document)))
                .encode();
        assertOpens(key, shared);
        assertOpens(other, shared);
    }

    @Test
    void aDocumentOpensOnlyUnderItsName() {
        assertThatThrownBy(() -> key.unlock("keys/2", document)).isInstanceOf(WrongKeyException.class);
    }

    @Test
    void damageIsNeverTakenForAWrongKey() {
        for (int at = 0; at < document.length; at++) {
            byte[] flipped = document.clone();
            flipped[at] ^= 1;
            for (byte[] damaged : List.of(flipped, Arrays.copyOf(document, at))) {
                assertThatThrownBy(() -> key.unlock(NAME, damaged))
                        .isInstanceOfAny(DamageException.class, FormatException.class);
            }
        }
    }

    private void assertOpens(KeyFile holder, byte[] slots) throws IOException {
        assertThat(holder.unlock(NAME, slots).encode()).isEqualTo(keys.encode());
    }

    private static KeySlots.Slot slot(byte[] single) throws IOException {
        return KeySlots.decode(NAME, single).slots().getFirst();
    }
}
