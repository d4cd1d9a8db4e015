package dev.crimp.reduction.chunk;

import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.WireReader;
import dev.crimp.reduction.wire.WireWriter;
import java.util.List;

/** Super-features of a chunk. Two chunks that share one are very likely similar. */
public record Sketch(long first, long second, long third) {
    /** Bytes in a super-feature: enough to keep chance matches rare in a petabyte. */
    public static final int FEATURE_SIZE = 6;

    public List<Long> features() {
        return List.of(first, second, third);
    }

    public static Sketch read(WireReader in) throws DamageException {
        return new Sketch(in.fixed(FEATURE_SIZE), in.fixed(FEATURE_SIZE), in.fixed(FEATURE_SIZE));
    }

    public void write(WireWriter out) {
        out.fixed(first, FEATURE_SIZE).fixed(second, FEATURE_SIZE).fixed(third, FEATURE_SIZE);
    }
}
