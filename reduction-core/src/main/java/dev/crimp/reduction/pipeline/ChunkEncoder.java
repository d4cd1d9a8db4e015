package dev.crimp.reduction.pipeline;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.primitives.Bytes;
import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.chunk.Domain;
import dev.crimp.reduction.chunk.Entropy;
import dev.crimp.reduction.chunk.Fingerprint;
import dev.crimp.reduction.chunk.Sketch;
import dev.crimp.reduction.chunk.Sketcher;
import dev.crimp.reduction.delta.DeltaEncoder;
import dev.crimp.reduction.frame.Entry;
import dev.crimp.reduction.frame.StoredChunk;
import dev.crimp.reduction.recipe.Child;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.Slice;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides how each new chunk of one stream is stored. A new version mostly runs alongside an old one, so the encoder
 * follows its place in stored content and looks for bases there first. Sketches find that place again once it is lost.
 */
final class ChunkEncoder {
    private static final Logger LOG = LoggerFactory.getLogger(ChunkEncoder.class);
    /** After this many chunks in a row without a base, the place is given up. */
    private static final int MISSES_FOLLOWED = 3;

    private static final int MISSES_PROVING = 256;
    private static final int RANDOM_SKETCHED_EVERY = 8;

    private final Sketcher sketcher;
    private final ChunkSource source;
    private final Rebuilder rebuilder;
    private final Windows windows;
    private final DeltaEncoder deltas = new DeltaEncoder();
    private @Nullable Place place;
    private long misses;
    private long skipped;
    private Slice lastChecked = Slice.EMPTY;
    private byte[] scratch = new byte[0];
    private boolean metDamage;

    ChunkEncoder(Domain domain, ChunkSource source, ChunkIndex index) {
        this.sketcher = domain.sketcher();
        this.source = source;
        this.rebuilder = new Rebuilder(domain, source);
        this.windows = new Windows(source, index, rebuilder);
    }

    /** Notes that the stream's next chunk is one that is stored already. */
    void passed(ChunkNumber duplicate, int size) {
        place = new Place(duplicate, size, true);
        misses = 0;
    }

    /** Encodes the stream's next chunk. The result shares no memory with it. */
    StoredChunk encode(Slice chunk, Fingerprint fingerprint) throws IOException {
        if (place == null && provesRandom(chunk)) {
            return whole(chunk, fingerprint, null);
        }
        Sketch sketch = null;
        try {
            BaseSearch search = new BaseSearch(deltas, chunk);
            if (place != null) {
                search.attempt(windows.from(place, chunk));
            }
            // A delta keeps this sketch, so the next version that loses its place here finds the newest chunk.
            sketch = search.isSatisfied() ? null : sketcher.of(chunk);
            if (sketch != null) {
                search.attempt(windows.similarTo(sketch, search::hasTried, chunk));
            }
            follow(search.best(), chunk.length());
            Match match = search.worthwhile();
            if (match != null && !withinBounds(match)) {
                match = rebase(chunk, match);
            }
            if (match != null) {
                prove(match, chunk);
                return StoredChunk.derived(
                        new Entry.Derived(fingerprint, chunk.length(), sketch, match.bases()), match.delta());
            }
        } catch (DamageException e) {
            giveUpPlace(e);
        }
        return whole(chunk, fingerprint, sketch != null ? sketch : sketcher.of(chunk));
    }

    private static StoredChunk whole(Slice chunk, Fingerprint fingerprint, @Nullable Sketch sketch) {
        return StoredChunk.whole(new Entry.Whole(fingerprint, chunk.length(), sketch), Slice.of(chunk.copy()));
    }

    /** A long stretch of random data with no base so far is sketched only here and there, enough to find it again. */
    private boolean provesRandom(Slice chunk) {
        return misses >= MISSES_PROVING && Entropy.looksRandom(chunk) && ++skipped % RANDOM_SKETCHED_EVERY != 0;
    }

    private void follow(@Nullable Match best, int length) {
        if (best != null) {
            place = best.resume();
            misses = 0;
        } else {
            misses++;
            place = place == null || misses > MISSES_FOLLOWED
                    ? null
                    : new Place(place.chunk(), place.offset() + length, false);
        }
    }

    private void giveUpPlace(DamageException cause) {
        if (!metDamage) {
            LOG.error("The store is damaged, so an upload goes without some bases: {}", cause.getMessage());
        }
        metDamage = true;
        place = null;
    }

    private boolean withinBounds(Match match) throws IOException {
        Ancestry ancestry = new Ancestry(source);
        for (ChunkNumber base : match.bases()) {
            if (ancestry.add(base) >= Ancestry.DEPTH_LIMIT) {
                return false;
            }
        }
        return ancestry.chunks().size() < Ancestry.SIZE_LIMIT;
    }

    private @Nullable Match rebase(Slice chunk, Match tooDeep) throws IOException {
        BaseSearch search = new BaseSearch(deltas, chunk);
        search.attempt(windows.of(Landmarks.of(tooDeep.bases(), source), 0));
        Match match = search.worthwhile();
        return match != null && withinBounds(match) ? match : null;
    }

    /** Checks the bases against their fingerprints, and that the delta turns them into the chunk. */
    private void prove(Match match, Slice chunk) throws IOException {
        List<ChunkNumber> bases = match.bases();
        List<Slice> bytes = match.baseBytes();
        for (int i = 0; i < bases.size(); i++) {
            if (!bytes.get(i).equals(lastChecked)) {
                rebuilder.check(Child.of(bases.get(i), source.get(bases.get(i))), bytes.get(i));
                lastChecked = bytes.get(i);
            }
        }
        scratch = Bytes.ensureCapacity(scratch, chunk.length(), 0);
        Slice decoded = new Slice(scratch, 0, chunk.length());
        match.delta().apply(bytes, decoded);
        checkState(decoded.sameBytes(chunk), "a new delta does not decode to its chunk");
    }
}
