package dev.crimp.reduction.pipeline;

import static com.google.common.base.Preconditions.checkState;

import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.chunk.Domain;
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
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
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
    private static final int MISSES_FOLLOWED = Integer.getInteger("misses", 3);

    private static final int LARGE = Integer.getInteger("large", 8);
    private static final int LD = Integer.getInteger("ld", 4);
    private static final boolean BOTH = !Boolean.getBoolean("one");

    private final Sketcher sketcher;
    private final ChunkSource source;
    private final ChunkIndex index;
    private final Rebuilder rebuilder;
    private final Windows windows;
    private final DeltaEncoder deltas = new DeltaEncoder();
    private @Nullable Place place;
    private int misses;
    private Slice lastChecked = Slice.EMPTY;

    ChunkEncoder(Domain domain, ChunkSource source, ChunkIndex index) {
        this.sketcher = domain.sketcher();
        this.source = source;
        this.index = index;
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
        Supplier<@Nullable Sketch> sketch = com.google.common.base.Suppliers.memoize(() -> sketcher.of(chunk));
        try {
            BaseSearch.Match match = search(chunk, sketch);
            follow(match, chunk.length());
            match = match == null || withinBounds(match) ? match : rebase(chunk, match);
            if (match != null) {
                prove(match, chunk);
                return StoredChunk.derived(
                        new Entry.Derived(fingerprint, chunk.length(), match.bases()),
                        match.encoded().delta());
            }
        } catch (DamageException e) {
            LOG.warn("Storing a chunk whole, since its base is damaged: {}", e.getMessage());
            place = null;
        }
        return StoredChunk.whole(new Entry.Whole(fingerprint, chunk.length(), sketch.get()), Slice.of(chunk.copy()));
    }

    private BaseSearch.@Nullable Match search(Slice chunk, Supplier<@Nullable Sketch> sketch) throws IOException {
        BaseSearch search = new BaseSearch(deltas, chunk);
        for (Windows.Order order : Windows.Order.values()) {
            if (place != null && !search.isSatisfied() && (BOTH || order == Windows.Order.LATEST)) {
                search.attempt(windows.from(place, order, chunk));
            }
        }
        ChunkNumber similar = search.isSatisfied() ? null : mostSimilar(sketch.get(), search);
        if (similar != null) {
            search.attempt(windows.from(new Place(similar, 0, false), Windows.Order.STORED, chunk));
        }
        return search.best();
    }

    /** The untried chunk that shares the most super-features, and of those the newest. */
    private @Nullable ChunkNumber mostSimilar(@Nullable Sketch sketch, BaseSearch search) throws IOException {
        List<ChunkNumber> hints = sketch == null ? List.of() : index.similarTo(sketch);
        Comparator<ChunkNumber> likeness = Comparator.comparingInt(hint -> Collections.frequency(hints, hint));
        for (ChunkNumber hint : hints.stream()
                .sorted(likeness.thenComparing(Comparator.naturalOrder()).reversed())
                .toList()) {
            if (!search.hasTried(hint) && windows.isData(hint)) {
                return hint;
            }
        }
        return null;
    }

    private void follow(BaseSearch.@Nullable Match match, int length) {
        if (match != null) {
            place = match.window().placeAt(match.encoded().resume());
            misses = 0;
        } else if (place != null) {
            place = ++misses > MISSES_FOLLOWED ? null : new Place(place.chunk(), place.offset() + length, false);
        }
    }

    private boolean withinBounds(BaseSearch.Match match) throws IOException {
        Ancestry ancestry = new Ancestry(source);
        for (ChunkNumber base : match.bases()) {
            if (ancestry.add(base) >= Ancestry.DEPTH_LIMIT) {
                return false;
            }
        }
        return ancestry.chunks().size() < Ancestry.SIZE_LIMIT;
    }

    /** Encodes against ancestors far enough up that later versions can build on the result for a while. */
    private BaseSearch.@Nullable Match rebase(Slice chunk, BaseSearch.Match tooDeep) throws IOException {
        Set<ChunkNumber> landmarks = new LinkedHashSet<>();
        collectLandmarks(tooDeep.bases(), new Ancestry(source), landmarks, new HashSet<>());
        BaseSearch search = new BaseSearch(deltas, chunk);
        search.attempt(
                windows.of(landmarks.stream().limit(2L * Windows.MOST_CHUNKS).toList(), 0));
        BaseSearch.Match match = search.best();
        return match != null && withinBounds(match) ? match : null;
    }

    /** A landmark is a whole chunk, or a shallow delta that brought so much new data that storing it again would hurt. */
    private void collectLandmarks(
            List<ChunkNumber> chunks, Ancestry ancestry, Set<ChunkNumber> landmarks, Set<ChunkNumber> seen)
            throws IOException {
        for (ChunkNumber number : chunks) {
            if (!seen.add(number)) {
                continue;
            }
            StoredChunk chunk = source.load(number);
            if (ancestry.add(number) <= LD
                    && chunk.encodedSize() >= chunk.entry().size() / LARGE) {
                landmarks.add(number);
            } else {
                collectLandmarks(chunk.entry().references(), ancestry, landmarks, seen);
            }
        }
    }

    /** Checks the bases against their fingerprints, and that the delta turns them into the chunk. */
    private void prove(BaseSearch.Match match, Slice chunk) throws IOException {
        List<ChunkNumber> bases = match.bases();
        List<Slice> bytes = match.baseBytes();
        for (int i = 0; i < bases.size(); i++) {
            if (!bytes.get(i).equals(lastChecked)) {
                rebuilder.check(Child.of(bases.get(i), source.get(bases.get(i))), bytes.get(i));
                lastChecked = bytes.get(i);
            }
        }
        Slice decoded = Slice.of(new byte[chunk.length()]);
        match.encoded().delta().apply(bytes, decoded);
        checkState(decoded.sameBytes(chunk), "a new delta does not decode to its chunk");
    }
}
