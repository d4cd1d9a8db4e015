package dev.crimp.storage.log;

import com.google.common.hash.HashCode;
import dev.crimp.reduction.seal.BlobKind;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.WireReader;
import dev.crimp.reduction.wire.WireWriter;
import dev.crimp.storage.blob.BlobStore;
import dev.crimp.storage.blob.Series;
import dev.crimp.storage.meta.Cursor;
import dev.crimp.storage.meta.MetaReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The checkpoints downstream: all rows as of a log entry, in parts. One counts once its manifest exists. */
final class Checkpoints {
    static final Series NAMES = new Series("checkpoint/");
    /** A sound store has two or three. */
    static final int MOST_LISTED = 64;

    private static final String MANIFEST = "/manifest";
    private static final int PART_FOOTPRINT = 2 << 20;

    private final BlobStore blobs;
    private final SealedBlobs sealed;
    private final Executor executor;

    /** Receives a checkpoint's parts. */
    interface Sink {
        void accept(Changes part) throws IOException;
    }

    Checkpoints(BlobStore blobs, SealedBlobs sealed, Executor executor) {
        this.blobs = blobs;
        this.sealed = sealed;
        this.executor = executor;
    }

    /** The stored size of the newest checkpoints that count, by number. Nothing here is authenticated. */
    NavigableMap<Long, Long> list() throws IOException {
        NavigableMap<Long, Long> sizes = new TreeMap<>();
        NAMES.list(blobs, (number, blob) -> {
            // A manifest lists before its parts.
            if (blob.name().equals(manifestName(number)) || sizes.containsKey(number)) {
                sizes.merge(number, blob.size(), Long::sum);
            }
            if (sizes.size() > MOST_LISTED) {
                sizes.pollFirstEntry();
            }
            return true;
        });
        return sizes;
    }

    /** Writes the snapshot as the checkpoint of its head. */
    void write(MetaReader snapshot) throws IOException {
        Position head = OwnRows.head(snapshot);
        List<HashCode> parts = new ArrayList<>();
        Changes part = new Changes();
        for (Cursor rows : List.of(snapshot.scan(OwnRows.TAKEOVERS), snapshot.scan(new byte[0]))) {
            while (rows.next()) {
                if (part.footprint() >= PART_FOOTPRINT) {
                    parts.add(writePart(partName(head.number(), parts.size()), part));
                    part = new Changes();
                }
                part.put(rows.key(), rows.value());
            }
        }
        parts.add(writePart(partName(head.number(), parts.size()), part));

        WireWriter manifest = head.writeTo(new WireWriter());
        parts.forEach(hash -> manifest.raw(hash.asBytes()));
        String name = manifestName(head.number());
        blobs.put(name, sealed.seal(BlobKind.CHECKPOINT_MANIFEST, name, manifest));
    }

    /** The position that a checkpoint stands for, by its manifest alone. */
    Position position(long number) throws IOException {
        return Position.read(manifest(number));
    }

    /** Reads and checks a whole checkpoint, and returns the position that it stands for. */
    Position read(long number, Sink sink) throws IOException {
        WireReader manifest = manifest(number);
        Position head = Position.read(manifest);
        List<HashCode> hashes = new ArrayList<>();
        while (manifest.remaining() > 0) {
            hashes.add(SealedBlobs.readHash(manifest));
        }
        Stream<String> names = IntStream.range(0, hashes.size()).mapToObj(index -> partName(number, index));
        try (Prefetch parts = new Prefetch(blobs, names, executor)) {
            for (int index = 0; index < hashes.size(); index++) {
                String name = partName(number, index);
                byte[] blob = parts.next();
                if (blob != null && !SealedBlobs.hash(blob).equals(hashes.get(index))) {
                    throw new DamageException(name + " is not the part that its manifest names");
                }
                sink.accept(Changes.read(sealed.open(BlobKind.CHECKPOINT_PART, name, blob)));
            }
        }
        return head;
    }

    /** Deletes every checkpoint before {@code newest}, whole or not, except {@code kept}. A manifest lists first. */
    void deleteBefore(long newest, long kept) throws IOException {
        NAMES.list(blobs, (number, blob) -> {
            if (number < newest && number != kept) {
                blobs.delete(blob.name());
            }
            return number < newest;
        });
    }

    private WireReader manifest(long number) throws IOException {
        String name = manifestName(number);
        return sealed.open(BlobKind.CHECKPOINT_MANIFEST, name, blobs.get(name));
    }

    private HashCode writePart(String name, Changes part) throws IOException {
        byte[] blob = sealed.seal(BlobKind.CHECKPOINT_PART, name, part.writeTo(new WireWriter()));
        blobs.put(name, blob);
        return SealedBlobs.hash(blob);
    }

    private static String manifestName(long number) {
        return NAMES.name(number) + MANIFEST;
    }

    private static String partName(long number, int index) {
        return NAMES.name(number) + "/part-" + index;
    }
}
