package dev.crimp.storage.staging;

import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.chunk.Fingerprint;
import dev.crimp.reduction.chunk.Sketch;
import dev.crimp.reduction.frame.Entry;
import dev.crimp.reduction.frame.StoredChunk;
import dev.crimp.reduction.pipeline.ChunkIndex;
import dev.crimp.reduction.pipeline.ChunkSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an upload sees: its lane's staged chunks, in front of the store's. */
public final class LaneView implements ChunkSource, ChunkIndex {
    private final Lane lane;
    private final StagedChunks staged;
    private final ChunkSource stored;
    private final ChunkIndex index;

    LaneView(Lane lane, StagedChunks staged, ChunkSource stored, ChunkIndex index) {
        this.lane = lane;
        this.staged = staged;
        this.stored = stored;
        this.index = index;
    }

    @Override
    public @Nullable Entry find(ChunkNumber number) throws IOException {
        StagedChunks.Staged chunk = lane.staged(number);
        return chunk != null ? chunk.chunk().entry() : stored.find(number);
    }

    @Override
    public StoredChunk load(ChunkNumber number) throws IOException {
        StagedChunks.Staged chunk = lane.staged(number);
        return chunk != null ? chunk.chunk() : stored.load(number);
    }

    @Override
    public void prefetch(Collection<ChunkNumber> numbers) throws IOException {
        stored.prefetch(
                numbers.stream().filter(number -> staged.get(number) == null).toList());
    }

    @Override
    public List<@Nullable ChunkNumber> equalTo(List<Fingerprint> fingerprints) throws IOException {
        // Staged first: a chunk enters the index before it leaves the lane, so this order misses none.
        List<@Nullable ChunkNumber> found = new ArrayList<>(fingerprints.size());
        fingerprints.forEach(fingerprint -> found.add(staged.equalTo(fingerprint)));
        List<@Nullable ChunkNumber> indexed = index.equalTo(fingerprints);
        for (int i = 0; i < found.size(); i++) {
            if (found.get(i) == null) {
                found.set(i, indexed.get(i));
            }
        }
        return found;
    }

    @Override
    public List<ChunkNumber> similarTo(Sketch sketch) throws IOException {
        List<ChunkNumber> recent = staged.similarTo(sketch);
        return recent.isEmpty() ? index.similarTo(sketch) : recent;
    }

    @Override
    public @Nullable ChunkNumber successorOf(ChunkNumber number) throws IOException {
        return index.successorOf(number);
    }
}
