package dev.crimp.benchmarks.stage;

import dev.crimp.reduction.chunk.Chunking;
import dev.crimp.reduction.delta.Delta;
import dev.crimp.reduction.delta.DeltaEncoder;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.Slice;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.Blackhole;

/** Each chunk of the second version against the stretch of the first in which the chunk before it ended. */
public class DeltaStages extends PerMebibyte {
    private static final int MARGIN = 4 << 10;

    private final DeltaEncoder encoder = new DeltaEncoder();
    private final byte[] buffer = new byte[Chunking.LIMIT];
    private final List<Case> cases = new ArrayList<>();

    private record Case(
            Slice chunk,
            List<Slice> window,
            int expected,
            @Nullable Delta delta) {}

    @Setup
    public void pair(Versions versions) {
        int position = 0;
        for (Slice chunk : anyDomain().chunker().split(versions.second, true)) {
            int from = Math.clamp(position - MARGIN, 0, versions.first.length());
            int to = Math.clamp(position + chunk.length() + MARGIN, from, versions.first.length());
            List<Slice> window = List.of(versions.first.slice(from, to - from));
            DeltaEncoder.Encoded encoded = encoder.encode(chunk, window, position - from, chunk.length());
            cases.add(new Case(chunk, window, position - from, encoded == null ? null : encoded.delta()));
            position = encoded == null ? position + chunk.length() : from + encoded.resume();
        }
    }

    @Benchmark
    public void encode(Blackhole results) {
        cases.forEach(
                each -> results.consume(encoder.encode(each.chunk, each.window, each.expected, each.chunk.length())));
    }

    /** A chunk that found nothing to copy is copied whole, as a read would. */
    @Benchmark
    public byte[] apply() throws DamageException {
        for (Case each : cases) {
            if (each.delta != null) {
                each.delta.apply(each.window, new Slice(buffer, 0, each.chunk.length()));
            } else {
                System.arraycopy(each.chunk.array(), each.chunk.offset(), buffer, 0, each.chunk.length());
            }
        }
        return buffer;
    }
}
