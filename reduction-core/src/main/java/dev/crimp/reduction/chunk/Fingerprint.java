package dev.crimp.reduction.chunk;

import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.WireReader;
import dev.crimp.reduction.wire.WireWriter;

/** A keyed 128-bit hash of a chunk. */
public record Fingerprint(long high, long low) {
    public static final int SIZE = 16;

    public static Fingerprint read(WireReader in) throws DamageException {
        return new Fingerprint(in.u64(), in.u64());
    }

    public WireWriter write(WireWriter out) {
        return out.u64(high).u64(low);
    }
}
