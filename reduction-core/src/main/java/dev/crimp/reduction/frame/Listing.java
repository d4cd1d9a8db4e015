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
    private static final int SKETCHED = 1;
    private static final int DERIVED = 2;
    private static final int NODE = 3;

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
            long size = entry.size() << 2;
            switch (entry) {
                case Entry.Whole(var _, var _, Sketch sketch)
                when sketch != null -> {
                    structure.varint(size | SKETCHED);
                    sketch.write(hashes);
                }
                case Entry.Whole _ -> structure.varint(size | WHOLE);
                case Entry.Derived _ -> bases.write(entry.references(), structure.varint(size | DERIVED));
                case Entry.Node _ -> children.write(entry.references(), structure.varint(size | NODE));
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
            int kind = (int) head & 3;
            long size = head >>> 2;
            if (size == 0 || (kind != NODE && size > Chunking.LIMIT)) {
                throw new DamageException("a listing has a chunk of " + size + " bytes");
            }
            entries[i] = switch (kind) {
                case WHOLE -> new Entry.Whole(fingerprint, size, null);
                case SKETCHED -> new Entry.Whole(fingerprint, size, Sketch.read(hashes));
                case DERIVED -> new Entry.Derived(fingerprint, size, bases.read(structure, LIMIT));
                default -> new Entry.Node(fingerprint, size, children.read(structure, LIMIT));
            };
        }
        return new Listing(domain, first, List.of(entries));
    }
}
