package dev.crimp.storage.log;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.primitives.Longs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;

/** A number that the log is known to have reached. It is kept beside the database, so as to outlive a rebuild. */
record HighWater(Path folder) {
    private static final String NAME = "REACHED";

    long get() throws IOException {
        Path file = folder.resolve(NAME);
        return Files.exists(file)
                ? Objects.requireNonNullElse(Longs.tryParse(Files.readString(file, ISO_8859_1)), 0L)
                : 0;
    }

    void raise(long number) throws IOException {
        if (number > get()) {
            Path next = folder.resolve(NAME + ".new");
            Files.writeString(next, Long.toString(number), CREATE, TRUNCATE_EXISTING, WRITE, SYNC);
            Files.move(next, folder.resolve(NAME), StandardCopyOption.ATOMIC_MOVE);
        }
    }
}
