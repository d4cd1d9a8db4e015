package dev.crimp.benchmarks.compare;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Successive versions of one data set: the files of a folder in name order, without dot files. */
public record Corpus(String name, List<Path> files, long bytes) {
    public static Corpus in(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            throw new IOException(folder + " is not a folder; benchmarks/corpus builds a corpus");
        }
        List<Path> files;
        try (Stream<Path> entries = Files.list(folder.toRealPath())) {
            files = entries.filter(file -> !file.getFileName().toString().startsWith("."))
                    .filter(Files::isRegularFile)
                    .sorted()
                    .toList();
        }
        long bytes = files.stream().mapToLong(file -> file.toFile().length()).sum();
        if (bytes == 0) {
            throw new IOException(folder + " holds no data; benchmarks/corpus builds a corpus");
        }
        return new Corpus(String.valueOf(folder.toRealPath().getFileName()), files, bytes);
    }
}
