package dev.crimp.reduction.frame;

import static com.google.common.base.Preconditions.checkArgument;

import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.chunk.Chunking;
import dev.crimp.reduction.chunk.DomainId;
import dev.crimp.reduction.chunk.Fingerprint;
import dev.crimp.reduction.chunk.Sketch;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.WireReader;
import dev.crimp.reduction.wire.WireWriter;
import java.util.List;

/** The entries of one frame, whose chunks have consecutive numbers from {@code first}. */
public record Listing(DomainId domain, ChunkNumber first, List<Entry> entries) {
    /** No frame has more chunks, and no chunk more references. */
    public static final int LIMIT = 4096;

    private static final int WHOLE = 0;
    private static final int DERIVED = 1;
    private static final int NODE = 2;
    private static final int KIND_MASK = 3;
    private static final int SKETCHED = 4;
    private static final int FLAG_BITS = 3;

    public Listing {
        entries = List.copyOf(entries);
        checkArgument(entries.size() <= LIMIT, "%s chunks in a frame", entries.size());
    }

    /** About how much memory an entry takes. */
    public static int weight(Entry entry) {
        return 128 + 24 * entry.references().size();
    }

    public int weight() {
        return entries.stream().mapToInt(Listing::weight).sum();
    }

    public boolean contains(ChunkNumber number) {
        long index = number.minus(first);
        return index >= 0 && index < entries.size();
    }

    public int indexOf(ChunkNumber number) {
        return Math.toIntExact(number.minus(first));
    }

    /** Hashes go to a stream of their own, since they would only dilute what compresses. */
    public void write(WireWriter structure, WireWriter hashes) {
        structure.varint(domain.value()).u64(first.value()).varint(entries.size());
        RunCoder bases = new RunCoder(first);
        RunCoder children = new RunCoder(first);
        for (Entry entry : entries) {
            entry.fingerprint().write(hashes);
            long head = entry.size() << FLAG_BITS;
            Sketch sketch = entry.sketch();
            if (sketch != null) {
                sketch.write(hashes);
                head |= SKETCHED;
            }
            switch (entry) {
                case Entry.Whole _ -> structure.varint(head | WHOLE);
                case Entry.Derived _ -> bases.write(entry.references(), structure.varint(head | DERIVED));
                case Entry.Node _ -> children.write(entry.references(), structure.varint(head | NODE));
            }
        }
    }

    public static Listing read(WireReader structure, WireReader hashes) throws DamageException {
        DomainId domain = new DomainId(structure.varint());
        ChunkNumber first = new ChunkNumber(structure.u64());
        RunCoder bases = new RunCoder(first);
        RunCoder children = new RunCoder(first);
        Entry[] entries = new Entry[structure.count(LIMIT)];
        for (int i = 0; i < entries.length; i++) {
            Fingerprint fingerprint = Fingerprint.read(hashes);
            long head = structure.varint();
            int kind = (int) head & KIND_MASK;
            long size = head >>> FLAG_BITS;
            Sketch sketch = (head & SKETCHED) == 0 ? null : Sketch.read(hashes);
            if (size == 0 || (kind != NODE && size > Chunking.LIMIT)) {
                throw new DamageException("a listing has a chunk of " + size + " bytes");
            }
            entries[i] = switch (kind) {
                case WHOLE -> new Entry.Whole(fingerprint, size, sketch);
                case DERIVED -> new Entry.Derived(fingerprint, size, sketch, bases.read(structure, LIMIT));
                case NODE -> new Entry.Node(fingerprint, size, children.read(structure, LIMIT));
                default -> throw new DamageException("a listing has a chunk of no known kind");
            };
        }
        return new Listing(domain, first, List.of(entries));
    }
}
