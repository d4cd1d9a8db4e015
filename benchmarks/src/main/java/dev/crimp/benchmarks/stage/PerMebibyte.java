package dev.crimp.benchmarks.stage;

import dev.crimp.reduction.chunk.Chunking;
import dev.crimp.reduction.chunk.Domain;
import dev.crimp.reduction.chunk.DomainId;
import dev.crimp.reduction.seal.Secret;
import java.security.SecureRandom;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The settings that all these benchmarks inherit. */
@State(Scope.Benchmark)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@OperationsPerInvocation(Versions.MEBIBYTES)
public abstract class PerMebibyte {
    static final SecureRandom RANDOM = new SecureRandom();
    static final DomainId DOMAIN = new DomainId(1);

    static Domain anyDomain() {
        return new Domain(DOMAIN, Secret.generate(RANDOM), Chunking.DEFAULT);
    }
}
