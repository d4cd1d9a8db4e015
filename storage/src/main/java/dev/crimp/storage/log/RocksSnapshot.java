package dev.crimp.storage.log;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import dev.crimp.storage.meta.Cursor;
import dev.crimp.storage.meta.MetaReader;
import dev.crimp.storage.rocks.Rocks;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import org.rocksdb.AbstractNativeReference;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Slice;
import org.rocksdb.Snapshot;

/** One query's view of the database. It owns the native objects of its cursors, and refuses use once they are gone. */
final class RocksSnapshot implements MetaReader, AutoCloseable {
    private final Rocks rocks;
    private final RocksDB db;
    private final Snapshot snapshot;
    private final ReadOptions lookups;
    private final Deque<AbstractNativeReference> owned = new ArrayDeque<>();
    private boolean closed;

    RocksSnapshot(Rocks rocks, RocksDB db) {
        this.rocks = rocks;
        this.db = db;
        snapshot = db.getSnapshot();
        lookups = own(new ReadOptions()).setSnapshot(snapshot);
    }

    @Override
    public byte @Nullable [] get(byte[] key) throws IOException {
        checkOpen();
        try {
            return db.get(lookups, key);
        } catch (RocksDBException e) {
            throw rocks.failure(e);
        }
    }

    @Override
    public Cursor scan(byte[] prefix) {
        checkOpen();
        KeyRange range = KeyRange.startingWith(prefix);
        ReadOptions options = own(new ReadOptions()).setSnapshot(snapshot);
        if (range.end != null) {
            // Without a bound, the last step would wade through any deleted rows past the range.
            options.setIterateUpperBound(own(new Slice(range.end)));
        }
        return new RocksCursor(own(db.newIterator(options)), range);
    }

    @Override
    public void close() {
        closed = true;
        owned.forEach(AbstractNativeReference::close);
        db.releaseSnapshot(snapshot);
    }

    private <T extends AbstractNativeReference> T own(T resource) {
        owned.push(resource);
        return resource;
    }

    private void checkOpen() {
        checkState(!closed, "a reader or cursor has escaped its transaction");
    }

    private final class RocksCursor implements Cursor {
        private final RocksIterator iterator;
        private final KeyRange range;
        private byte @Nullable [] seekTo;
        private byte @Nullable [] key;

        RocksCursor(RocksIterator iterator, KeyRange range) {
            this.iterator = iterator;
            this.range = range;
            seekTo = range.start;
        }

        @Override
        public boolean next() throws IOException {
            checkOpen();
            if (seekTo != null) {
                iterator.seek(seekTo);
                seekTo = null;
            } else if (key != null) {
                iterator.next();
            }
            key = iterator.isValid() ? iterator.key() : null;
            if (key == null) {
                // An error looks like the end, and would cut a checkpoint short.
                try {
                    iterator.status();
                } catch (RocksDBException e) {
                    throw rocks.failure(e);
                }
            }
            return key != null;
        }

        @Override
        public void seek(byte[] target) {
            seekTo = range.clamp(target);
        }

        @Override
        public byte[] key() {
            return requireNonNull(key, "the cursor is not on a row");
        }

        @Override
        public byte[] value() {
            checkOpen();
            requireNonNull(key, "the cursor is not on a row");
            return iterator.value();
        }
    }
}
