package dev.crimp.storage.log;

import com.google.common.hash.HashCode;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.WireReader;
import dev.crimp.reduction.wire.WireWriter;
import java.util.UUID;

/** A log entry's number and the hash of its blob, which stands for the whole history up to it. */
record Position(long number, HashCode hash) {
    /** Before a store's first entry. */
    static Position origin(UUID storeId) {
        WireWriter id = new WireWriter().u64(storeId.getMostSignificantBits()).u64(storeId.getLeastSignificantBits());
        return new Position(0, SealedBlobs.hash(id.toBytes()));
    }

    WireWriter writeTo(WireWriter out) {
        return out.u64(number).raw(hash.asBytes());
    }

    static Position read(WireReader in) throws DamageException {
        return new Position(in.u64(), SealedBlobs.readHash(in));
    }
}
