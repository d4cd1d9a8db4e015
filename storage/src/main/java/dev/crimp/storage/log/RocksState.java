package dev.crimp.storage.log;

import dev.crimp.storage.meta.MetaStore;
import dev.crimp.storage.rocks.Rocks;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The state in RocksDB. */
record RocksState(Rocks rocks) implements State {
    @Override
    public <T extends @Nullable Object> T read(MetaStore.Query<T> query) throws IOException {
        return rocks.use(db -> {
            try (RocksSnapshot snapshot = new RocksSnapshot(rocks, db)) {
                return query.run(snapshot);
            }
        });
    }

    @Override
    public void apply(Changes... changes) throws IOException {
        rocks.write(batch -> {
            for (Changes some : changes) {
                for (Map.Entry<byte[], byte[]> row : some.rows().entrySet()) {
                    if (Changes.isDeletion(row.getValue())) {
                        batch.delete(row.getKey());
                    } else {
                        batch.put(row.getKey(), row.getValue());
                    }
                }
            }
        });
    }

    @Override
    public void clear() throws IOException {
        rocks.clear();
    }

    @Override
    public void close() {
        rocks.close();
    }
}
