package dev.crimp.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.crimp.storage.blob.BlobStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Ties the local folder to one store, so that a mistyped address is refused before a store is created there. */
record DataFolder(Path path, BlobStore blobs) {
    private static final String MARK = "store-id";

    void check(@Nullable UUID found) throws IOException {
        String owner = owner();
        if (!owner.isEmpty() && (found == null || !owner.equals(found.toString()))) {
            throw new IOException(
                    "%s belongs to another store than %s%s; check the store's address, or delete that folder"
                            .formatted(path, blobs, found == null ? ", which holds none" : ""));
        }
    }

    void claim(UUID store) throws IOException {
        if (owner().isEmpty()) {
            Files.writeString(path.resolve(MARK), store + "\n");
        }
    }

    /** Empty if there is none yet, or if a crash cut the claim short. */
    private String owner() throws IOException {
        Path mark = path.resolve(MARK);
        return Files.exists(mark) ? Files.readString(mark, ISO_8859_1).trim() : "";
    }
}
