package dev.crimp.benchmarks.stage;

import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.chunk.Fingerprint;
import dev.crimp.reduction.frame.Entry;
import dev.crimp.reduction.frame.Frame;
import dev.crimp.reduction.frame.FrameBuilder;
import dev.crimp.reduction.frame.StoredChunk;
import dev.crimp.reduction.seal.BlobCipher;
import dev.crimp.reduction.seal.BlobKind;
import dev.crimp.reduction.seal.Sealer;
import dev.crimp.reduction.seal.Secret;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.Slice;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.Blackhole;

/** What new, whole chunks go through. Compressing includes the decoding that proves each frame. */
public class FrameStages extends PerMebibyte {
    private final Sealer sealer = new Sealer(List.of(Secret.generate(RANDOM)), RANDOM);
    private final List<Frame> frames = new ArrayList<>();
    private final List<Slice> bodies = new ArrayList<>();
    private final byte[] blob = new byte[(Versions.MEBIBYTES << 20) + BlobCipher.TAG_SIZE];

    @Setup
    public void build(Versions versions) throws DamageException {
        FrameBuilder builder = new FrameBuilder(DOMAIN, ChunkNumber.firstOf(1));
        for (Slice chunk : anyDomain().chunker().split(versions.first, true)) {
            builder.add(StoredChunk.whole(new Entry.Whole(new Fingerprint(0, 0), chunk.length(), null), chunk));
            if (builder.isFull() || chunk.end() == versions.first.end()) {
                frames.add(builder.take());
                bodies.add(frames.getLast().compress());
            }
        }
    }

    @Benchmark
    public void compress(Blackhole results) throws DamageException {
        for (Frame frame : frames) {
            results.consume(frame.compress());
        }
    }

    @Benchmark
    public void decompress(Blackhole results) throws DamageException {
        for (int i = 0; i < frames.size(); i++) {
            results.consume(Frame.decompress(frames.get(i).listing(), bodies.get(i)));
        }
    }

    @Benchmark
    public byte[] seal(Versions versions) {
        sealer.begin(BlobKind.CONTAINER, "data/0").seal(versions.first, blob, 0);
        return blob;
    }
}
