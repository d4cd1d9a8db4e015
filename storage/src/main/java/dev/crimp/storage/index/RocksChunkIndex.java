package dev.crimp.storage.index;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;
import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.chunk.Fingerprint;
import dev.crimp.reduction.chunk.Sketch;
import dev.crimp.reduction.frame.Entry;
import dev.crimp.reduction.pipeline.ChunkIndex;
import dev.crimp.reduction.wire.WireReader;
import dev.crimp.reduction.wire.WireWriter;
import dev.crimp.storage.container.Container;
import dev.crimp.storage.container.PlacedFrame;
import dev.crimp.storage.rocks.Rocks;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.WriteBatch;

/** The chunk index in RocksDB, with the most used fingerprints in memory. */
public final class RocksChunkIndex implements ChunkIndex, Closeable {
    private static final int FINGERPRINT = 'f';
    private static final int FEATURE = 's';
    private static final int SUCCESSOR = 'n';
    private static final int FRAME = 't';
    private static final int INDEXED = 'i';
    private static final int HOT_ENTRY_SIZE = 128;

    private final Rocks rocks;
    private final Cache<Fingerprint, ChunkNumber> hot;

    public RocksChunkIndex(Rocks rocks, long hotBytes) {
        this.rocks = rocks;
        this.hot = Caffeine.newBuilder()
                .maximumSize(hotBytes / HOT_ENTRY_SIZE)
                .executor(Runnable::run)
                .build();
    }

    @Override
    public List<@Nullable ChunkNumber> equalTo(List<Fingerprint> fingerprints) throws IOException {
        Map<Fingerprint, ChunkNumber> found = new HashMap<>(hot.getAllPresent(fingerprints));
        List<Fingerprint> cold = fingerprints.stream()
                .filter(wanted -> !found.containsKey(wanted))
                .toList();
        List<@Nullable ChunkNumber> stored = lookUp(Lists.transform(cold, RocksChunkIndex::fingerprintKey));
        for (int i = 0; i < cold.size(); i++) {
            ChunkNumber number = stored.get(i);
            if (number != null) {
                hot.put(cold.get(i), number);
                found.put(cold.get(i), number);
            }
        }
        return Lists.<Fingerprint, @Nullable ChunkNumber>transform(fingerprints, found::get);
    }

    @Override
    public List<ChunkNumber> similarTo(Sketch sketch) throws IOException {
        return lookUp(Lists.transform(sketch.features(), feature -> key(FEATURE, feature))).stream()
                .filter(Objects::nonNull)
                .toList();
    }

    @Override
    public @Nullable ChunkNumber successorOf(ChunkNumber number) throws IOException {
        return number(rocks.<byte @Nullable []>use(db -> db.get(key(SUCCESSOR, number.value()))));
    }

    /** Takes in a container's table of contents, and all the hints that follow from it. */
    public void add(List<PlacedFrame> frames) throws IOException {
        rocks.write(batch -> {
            for (PlacedFrame frame : frames) {
                putFrame(batch, frame);
                ChunkNumber number = frame.listing().first();
                for (Entry entry : frame.listing().entries()) {
                    putHints(batch, number, entry);
                    number = number.plus(1);
                }
            }
            batch.put(containerKey(INDEXED, frames.getFirst().container()).toBytes(), new byte[0]);
        });
    }

    public boolean has(Container container) throws IOException {
        return rocks.use(db -> db.get(containerKey(INDEXED, container).toBytes()) != null);
    }

    /** The mirrored frame that has this chunk of the container, or null if the container is not indexed. */
    public @Nullable PlacedFrame frameOf(Container container, ChunkNumber number) throws IOException {
        byte[] sought = containerKey(FRAME, container).u64(number.value()).toBytes();
        int prefix = sought.length - Long.BYTES;
        return rocks.<@Nullable PlacedFrame>use(db -> {
            try (RocksIterator rows = db.newIterator()) {
                rows.seekForPrev(sought);
                rows.status();
                if (!rows.isValid()
                        || !Arrays.equals(Arrays.copyOf(rows.key(), prefix), 0, prefix, sought, 0, prefix)) {
                    return null;
                }
                WireReader row = new WireReader(rows.value());
                WireReader hashes = new WireReader(row.slice());
                return PlacedFrame.read(container, row, hashes);
            }
        });
    }

    @Override
    public void close() {
        rocks.close();
    }

    /** Rows are keyed by their container, which never changes, so none can go stale. */
    private static void putFrame(WriteBatch batch, PlacedFrame frame) throws RocksDBException {
        WireWriter structure = new WireWriter();
        WireWriter hashes = new WireWriter();
        frame.write(structure, hashes);
        batch.put(
                containerKey(FRAME, frame.container())
                        .u64(frame.listing().first().value())
                        .toBytes(),
                new WireWriter().bytes(hashes.slice()).raw(structure.slice()).toBytes());
    }

    private void putHints(WriteBatch batch, ChunkNumber number, Entry entry) throws RocksDBException {
        byte[] value = Longs.toByteArray(number.value());
        batch.put(fingerprintKey(entry.fingerprint()), value);
        hot.invalidate(entry.fingerprint());
        for (long feature : entry.features()) {
            batch.put(key(FEATURE, feature), value);
        }
        if (entry instanceof Entry.Node node) {
            for (Map.Entry<ChunkNumber, ChunkNumber> jump : node.jumps().entrySet()) {
                batch.put(
                        key(SUCCESSOR, jump.getKey().value()),
                        Longs.toByteArray(jump.getValue().value()));
            }
        }
    }

    private List<@Nullable ChunkNumber> lookUp(List<byte[]> keys) throws IOException {
        List<byte[]> values = keys.isEmpty() ? List.of() : rocks.use(db -> db.multiGetAsList(keys));
        return Lists.<byte[], @Nullable ChunkNumber>transform(values, RocksChunkIndex::number);
    }

    private static @Nullable ChunkNumber number(byte @Nullable [] value) {
        return value == null ? null : new ChunkNumber(Longs.fromByteArray(value));
    }

    private static byte[] key(int table, long value) {
        return new WireWriter(1 + Long.BYTES).u8(table).u64(value).toBytes();
    }

    private static byte[] fingerprintKey(Fingerprint fingerprint) {
        return fingerprint
                .write(new WireWriter(1 + Fingerprint.SIZE).u8(FINGERPRINT))
                .toBytes();
    }

    private static WireWriter containerKey(int table, Container container) {
        return new WireWriter().u8(table).text(container.id());
    }
}
