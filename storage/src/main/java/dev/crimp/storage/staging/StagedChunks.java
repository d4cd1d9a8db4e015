package dev.crimp.storage.staging;

import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.chunk.Fingerprint;
import dev.crimp.reduction.chunk.Sketch;
import dev.crimp.reduction.frame.Entry;
import dev.crimp.reduction.frame.Frame;
import dev.crimp.reduction.frame.StoredChunk;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A lane's chunks, until the store's own index and directory know them. */
final class StagedChunks {
    record Staged(StoredChunk chunk, PendingContainer container) {}

    private final Map<ChunkNumber, Staged> byNumber = new ConcurrentHashMap<>();
    private final Map<Fingerprint, ChunkNumber> byFingerprint = new ConcurrentHashMap<>();
    private final Map<Long, ChunkNumber> byFeature = new ConcurrentHashMap<>();

    @Nullable
    Staged get(ChunkNumber number) {
        return byNumber.get(number);
    }

    @Nullable
    ChunkNumber equalTo(Fingerprint fingerprint) {
        return byFingerprint.get(fingerprint);
    }

    List<ChunkNumber> similarTo(Sketch sketch) {
        return sketch.features().stream()
                .map(byFeature::get)
                .filter(Objects::nonNull)
                .toList();
    }

    void add(ChunkNumber number, StoredChunk chunk, PendingContainer container) {
        byNumber.put(number, new Staged(chunk, container));
        byFingerprint.put(chunk.entry().fingerprint(), number);
        chunk.entry().features().forEach(feature -> byFeature.put(feature, number));
    }

    void remove(PendingContainer container) {
        for (Frame frame : container.frames()) {
            ChunkNumber number = frame.listing().first();
            for (Entry entry : frame.listing().entries()) {
                byFingerprint.remove(entry.fingerprint(), number);
                for (long feature : entry.features()) {
                    byFeature.remove(feature, number);
                }
                byNumber.remove(number);
                number = number.plus(1);
            }
        }
    }
}
