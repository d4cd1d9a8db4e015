package dev.crimp.benchmarks.stage;

import static com.google.common.base.Preconditions.checkArgument;

import dev.crimp.benchmarks.compare.Corpus;
import dev.crimp.reduction.wire.Slice;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The start of a corpus's first two versions. */
@State(Scope.Benchmark)
public class Versions {
    static final int MEBIBYTES = 16;

    /** A folder of versions. */
    @Param("")
    public String corpus = "";

    Slice first = Slice.EMPTY;
    Slice second = Slice.EMPTY;

    @Setup
    public void load() throws IOException {
        checkArgument(!corpus.isEmpty(), "name a folder of versions with -p corpus=DIR");
        List<Path> files = Corpus.in(Path.of(corpus)).files();
        checkArgument(files.size() >= 2, "%s needs two versions", corpus);
        first = start(files.get(0));
        second = start(files.get(1));
    }

    private static Slice start(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MEBIBYTES << 20);
            checkArgument(bytes.length == MEBIBYTES << 20, "%s is under %s MiB", file, MEBIBYTES);
            return Slice.of(bytes);
        }
    }
}
