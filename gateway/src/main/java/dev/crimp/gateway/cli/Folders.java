package dev.crimp.gateway.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.stream.Stream;

/** Questions about the folders that the options name. */
final class Folders {
    static final Set<PosixFilePermission> OWNER_ONLY = Set.copyOf(PosixFilePermissions.fromString("rwx------"));

    private Folders() {}

    /** Creates a folder and its parents where they are missing, for their owner alone. */
    static void createPrivate(Path folder) throws IOException {
        Files.createDirectories(folder, PosixFilePermissions.asFileAttribute(OWNER_ONLY));
    }

    /** Whether the folder is missing, or holds no more than a new file system does. */
    static boolean isUnused(Path folder) throws IOException {
        if (Files.notExists(folder)) {
            return true;
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.allMatch(entry -> entry.endsWith("lost+found"));
        }
    }

    /** Whether {@code path} is {@code folder} or lies in it, through any links, and whether or not they exist yet. */
    static boolean contains(Path folder, Path path) throws IOException {
        return resolved(path).startsWith(resolved(folder));
    }

    /** The path without links, whether or not it exists yet. */
    static Path resolved(Path path) throws IOException {
        if (Files.exists(path)) {
            return path.toRealPath();
        }
        Path parent = resolved(requireNonNull(path.getParent()));
        return parent.resolve(path.getFileName()).normalize();
    }
}
