package dev.crimp.benchmarks.stage;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.crimp.keyservice.keyfile.KeyFile;
import dev.crimp.reduction.chunk.DomainId;
import dev.crimp.reduction.recipe.Recipe;
import dev.crimp.reduction.wire.Slice;
import dev.crimp.storage.Store;
import dev.crimp.storage.blob.DirectoryBlobStore;
import dev.crimp.storage.content.Upload;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The whole pipeline on a directory store, up to the durable commit and without HTTP or MD5. */
@SuppressWarnings("NullAway.Init") // JMH runs the setup first.
public class Pipeline extends PerMebibyte {
    private Path folder;
    private Store store;
    private long domains;

    /** A new domain that holds the first version. */
    @State(Scope.Benchmark)
    public static class FirstStored {
        Recipe recipe = Recipe.empty(DOMAIN);

        @Setup(Level.Invocation)
        public void store(Pipeline pipeline, Versions versions) throws IOException {
            recipe = pipeline.writeFirst(versions);
        }
    }

    /** A domain that holds both versions. */
    @State(Scope.Benchmark)
    public static class BothStored {
        Recipe second = Recipe.empty(DOMAIN);

        @Setup
        public void store(Pipeline pipeline, Versions versions) throws IOException {
            second = pipeline.write(pipeline.writeFirst(versions).domain(), versions.second);
        }
    }

    @Setup
    public void open() throws IOException {
        folder = Files.createTempDirectory("crimp-jmh");
        store = Store.open(new Store.Settings(
                new DirectoryBlobStore(folder.resolve("store")),
                KeyFile.create(folder.resolve("key"), RANDOM),
                folder.resolve("data"),
                256 << 20,
                false));
    }

    @TearDown
    public void close() throws IOException {
        store.close();
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }

    /** Into a new domain each time, so that all of it is new. */
    @Benchmark
    public Recipe writeFirst(Versions versions) throws IOException {
        return write(new DomainId(++domains), versions.first);
    }

    @Benchmark
    public Recipe writeSecond(FirstStored stored, Versions versions) throws IOException {
        return write(stored.recipe.domain(), versions.second);
    }

    @Benchmark
    public Recipe writeAgain(BothStored stored, Versions versions) throws IOException {
        return write(stored.second.domain(), versions.second);
    }

    /** With its frames cached. */
    @Benchmark
    public void readSecond(BothStored stored) throws IOException {
        store.contents().read(stored.second, stored.second.whole(), OutputStream.nullOutputStream());
    }

    private Recipe write(DomainId domain, Slice content) throws IOException {
        try (Upload upload = store.contents().upload(domain)) {
            upload.write(content.array(), content.offset(), content.length());
            Recipe recipe = upload.finish();
            return store.meta().write(transaction -> {
                store.contents().retain(transaction, recipe);
                return recipe;
            });
        }
    }
}
