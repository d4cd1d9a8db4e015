package dev.crimp.benchmarks.compare;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Successive versions of one data set: the files of a folder in name order, without dot files. */
public record Corpus(String name, List<Path> files, long bytes) {
    /** The same versions with every byte changed: just as hard to reduce, and with nothing in common with these. */
    Corpus twin(Path folder) throws IOException {
        Files.createDirectories(folder);
        byte[] block = new byte[1 << 20];
        for (Path file : files) {
            try (InputStream in = Files.newInputStream(file);
                    OutputStream out = Files.newOutputStream(folder.resolve(file.getFileName()))) {
                for (int count; (count = in.read(block)) >= 0; out.write(block, 0, count)) {
                    for (int i = 0; i < count; i++) {
                        block[i] ^= 0x55;
                    }
                }
            }
        }
        return in(folder);
    }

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
