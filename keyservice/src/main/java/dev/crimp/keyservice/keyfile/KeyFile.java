package dev.crimp.keyservice.keyfile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.crimp.reduction.seal.BlobKind;
import dev.crimp.reduction.seal.Keyholder;
import dev.crimp.reduction.seal.Sealer;
import dev.crimp.reduction.seal.Secret;
import dev.crimp.reduction.seal.StoreKeys;
import dev.crimp.reduction.seal.WrongKeyException;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.Slice;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.List;
import java.util.Set;

/** A secret in a file, which opens the stores that have a slot for it. */
public final class KeyFile implements Keyholder {
    private static final int LONGEST_FILE = 4096;

    private final Path path;
    private final Sealer wrapper;

    private KeyFile(Path path, Secret secret, SecureRandom random) {
        this.path = path;
        this.wrapper = new Sealer(List.of(secret), random);
    }

    /** Writes a new key durably, for its owner's eyes only. An existing file is never overwritten. */
    public static KeyFile create(Path path, SecureRandom random) throws IOException {
        checkIsNoKey(path);
        Secret secret = Secret.generate(random);
        try {
            Path folder = path.toAbsolutePath().resolveSibling("");
            createFolder(folder);
            writeNew(path, KeyText.format(secret).getBytes(ISO_8859_1));
            sync(folder);
        } catch (IOException e) {
            throw new IOException("cannot create the key file " + path + ": " + explain(e), e);
        }
        return new KeyFile(path, secret, random);
    }

    public static KeyFile load(Path path, SecureRandom random) throws IOException {
        checkIsNoKey(path);
        try (InputStream in = Files.newInputStream(path)) {
            return new KeyFile(path, KeyText.parse(new String(in.readNBytes(LONGEST_FILE), ISO_8859_1)), random);
        } catch (IOException e) {
            throw new IOException("cannot read the key file " + path + ": " + explain(e), e);
        }
    }

    @Override
    public byte[] lock(String name, StoreKeys keys) {
        Slice wrapped = Slice.of(wrapper.seal(BlobKind.KEYS, name, keys.encode()));
        return new KeySlots(List.of(new KeySlots.Slot(KeySlots.KEY_FILE, wrapped))).encode();
    }

    @Override
    public StoreKeys unlock(String name, byte[] document) throws IOException {
        for (KeySlots.Slot slot : KeySlots.decode(name, document).slots()) {
            if (slot.type() == KeySlots.KEY_FILE) {
                try {
                    return StoreKeys.decode(
                            wrapper.open(BlobKind.KEYS, name, slot.content().copy()));
                } catch (DamageException _) {
                    // The document's checksum held, so this slot is another key's.
                }
            }
        }
        throw new WrongKeyException(
                "the key in " + path + " does not open this store; use the key file that the store was created with");
    }

    /** Every other error quotes the path. */
    private static void checkIsNoKey(Path path) throws IOException {
        if (KeyText.appearsIn(path.toString())) {
            throw new IOException(
                    "a key was given in place of the key file's path; put the key in a file, and name that file");
        }
    }

    private static void writeNew(Path path, byte[] content) throws IOException {
        FileChannel file = FileChannel.open(
                path,
                Set.of(CREATE_NEW, WRITE),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        try (file) {
            Channels.newOutputStream(file).write(content);
            file.force(true);
        } catch (IOException e) {
            Files.delete(path);
            throw e;
        }
    }

    private static void createFolder(Path folder) throws IOException {
        Path parent = folder.getParent();
        if (parent != null && !Files.exists(folder)) {
            createFolder(parent);
            Files.createDirectories(folder);
            sync(parent);
        }
    }

    private static void sync(Path folder) throws IOException {
        try (FileChannel channel = FileChannel.open(folder)) {
            channel.force(true);
        }
    }

    private static String explain(IOException e) {
        return switch (e) {
            case FileAlreadyExistsException _ -> "it exists, and may be the only key to a store; choose another name";
            case NoSuchFileException _ -> "there is no such file; check the path, or make one with `crimp key new`";
            case AccessDeniedException _ -> "permission denied; check the owner and mode of the file and its folder";
            default -> String.valueOf(e.getMessage());
        };
    }
}
