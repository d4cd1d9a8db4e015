package dev.crimp.benchmarks.stage;

import dev.crimp.reduction.chunk.Domain;
import dev.crimp.reduction.chunk.Fingerprinter;
import dev.crimp.reduction.wire.Slice;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.Blackhole;

/** What every byte goes through. MD5 is the gateway's, and the ceiling for one stream. */
public class ChunkStages extends PerMebibyte {
    private final Domain domain = anyDomain();
    private List<Slice> chunks = List.of();

    @Setup
    public void split(Versions versions) {
        chunks = cut(versions);
    }

    @Benchmark
    public List<Slice> cut(Versions versions) {
        return domain.chunker().split(versions.first, true);
    }

    @Benchmark
    public void fingerprint(Blackhole results) {
        Fingerprinter fingerprinter = domain.newDataFingerprinter();
        chunks.forEach(chunk -> results.consume(fingerprinter.of(chunk)));
    }

    @Benchmark
    public void sketch(Blackhole results) {
        chunks.forEach(chunk -> results.consume(domain.sketcher().of(chunk)));
    }

    @Benchmark
    public byte[] md5(Versions versions) throws GeneralSecurityException {
        return MessageDigest.getInstance("MD5").digest(versions.first.array());
    }
}
