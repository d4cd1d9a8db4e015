package dev.crimp.reduction.pipeline;

import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.chunk.Domain;
import dev.crimp.reduction.chunk.Fingerprinter;
import dev.crimp.reduction.frame.Entry;
import dev.crimp.reduction.frame.StoredChunk;
import dev.crimp.reduction.recipe.Child;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.Slice;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;

/** Turns stored chunks back into their bytes, remembering the last few deltas since neighbours share bases. */
final class Rebuilder {
    private static final int REMEMBERED = 64;

    private final ChunkSource source;
    private final Fingerprinter fingerprinter;
    private final LinkedHashMap<ChunkNumber, Slice> recent = new LinkedHashMap<>(2 * REMEMBERED, 0.75f, true);

    Rebuilder(Domain domain, ChunkSource source) {
        this.source = source;
        this.fingerprinter = domain.newDataFingerprinter();
    }

    /** Fills {@code target} with a data chunk, and checks the result. */
    void rebuild(Child chunk, Slice target) throws IOException {
        decode(source.load(chunk.number()), target, 0);
        check(chunk, target);
    }

    /** A data chunk's bytes, not yet checked. */
    Slice bytes(ChunkNumber number) throws IOException {
        return bytes(number, 0);
    }

    void check(Child chunk, Slice bytes) throws DamageException {
        if (!fingerprinter.of(bytes).equals(chunk.fingerprint())) {
            throw new DamageException("chunk " + chunk.number() + " does not match its fingerprint");
        }
    }

    private void decode(StoredChunk chunk, Slice target, int depth) throws IOException {
        if (chunk.entry() instanceof Entry.Derived derived && depth < Ancestry.DEPTH_LIMIT) {
            List<Slice> bases = new ArrayList<>(derived.references().size());
            for (ChunkNumber base : derived.references()) {
                bases.add(bytes(base, depth + 1));
            }
            chunk.delta().apply(bases, target);
        } else if (chunk.entry() instanceof Entry.Whole whole && whole.size() == target.length()) {
            Slice bytes = chunk.literals();
            System.arraycopy(bytes.array(), bytes.offset(), target.array(), target.offset(), bytes.length());
        } else {
            throw new DamageException("a chunk is not what its recipe or delta takes it for");
        }
    }

    private Slice bytes(ChunkNumber number, int depth) throws IOException {
        Slice bytes = recent.get(number);
        if (bytes == null) {
            StoredChunk chunk = source.load(number);
            if (!(chunk.entry() instanceof Entry.Derived)) {
                return chunk.literals();
            }
            bytes = Slice.of(new byte[(int) chunk.entry().size()]);
            decode(chunk, bytes, depth);
            recent.put(number, bytes);
            if (recent.size() > REMEMBERED) {
                recent.pollFirstEntry();
            }
        }
        return bytes;
    }
}
