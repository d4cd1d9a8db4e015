package dev.crimp.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crimp.reduction.chunk.DomainId;
import dev.crimp.reduction.recipe.Recipe;
import dev.crimp.reduction.seal.Keyholder;
import dev.crimp.reduction.wire.WireReader;
import dev.crimp.reduction.wire.WireWriter;
import dev.crimp.storage.blob.FaultyBlobStore;
import dev.crimp.storage.blob.MemoryBlobStore;
import dev.crimp.storage.content.Upload;
import dev.crimp.storage.identity.SealingKeyholder;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;

/** One gateway's store on a shared bucket, through a connection that can be made to fail. It keeps recipes by name. */
final class TestStore implements Closeable {
    static final DomainId DOMAIN = new DomainId(1);
    static final long MEMORY = 64 << 20;

    private static final Keyholder KEYHOLDER = SealingKeyholder.generate();

    final FaultyBlobStore connection;
    final Store store;

    TestStore(MemoryBlobStore bucket, Path data) throws IOException {
        this(new FaultyBlobStore(bucket, 0), data);
    }

    TestStore(FaultyBlobStore connection, Path data) throws IOException {
        this.connection = connection;
        this.store = Store.open(new Store.Settings(connection, KEYHOLDER, data, MEMORY, false));
    }

    Upload begin(DomainId domain, byte[] content) throws IOException {
        Upload upload = store.contents().upload(domain);
        upload.write(content, 0, content.length);
        return upload;
    }

    Recipe put(String name, byte[] content) throws IOException {
        return commit(name, begin(DOMAIN, content));
    }

    Recipe commit(String name, Upload upload) throws IOException {
        try (upload) {
            return keep(name, upload.finish());
        }
    }

    Recipe keep(String name, Recipe recipe) throws IOException {
        return store.meta().write(transaction -> {
            store.contents().retain(transaction, recipe);
            transaction.put(key(name), recipe.write(new WireWriter()).toBytes());
            return recipe;
        });
    }

    /** Null if there is no such name. */
    byte[] get(String name) throws IOException {
        byte[] row = store.meta().read(reader -> reader.get(key(name)));
        if (row == null) {
            return null;
        }
        Recipe recipe = Recipe.read(new WireReader(row));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        store.contents().read(recipe, recipe.whole(), out);
        return out.toByteArray();
    }

    long containerBytes() throws IOException {
        return store.usage().content().containerBytes();
    }

    @Override
    public void close() throws IOException {
        store.close();
    }

    private static byte[] key(String name) {
        return ("o" + name).getBytes(UTF_8);
    }
}
