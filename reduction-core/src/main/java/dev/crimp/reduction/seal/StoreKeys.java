package dev.crimp.reduction.seal;

import static com.google.common.base.Preconditions.checkArgument;

import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.WireReader;
import dev.crimp.reduction.wire.WireWriter;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;

/**
 * A store's secrets.
 *
 * @param reduction keys chunking, fingerprints and sketches; a change would end deduplication against older data
 * @param sealing the store keys by number; new blobs are sealed under the last
 */
public record StoreKeys(Secret reduction, List<Secret> sealing) {
    static final int MAX_SEALING_KEYS = 1 << 16;

    public StoreKeys {
        sealing = List.copyOf(sealing);
        checkArgument(!sealing.isEmpty() && sealing.size() <= MAX_SEALING_KEYS, "%s store keys", sealing.size());
    }

    public static StoreKeys generate(SecureRandom random) {
        return new StoreKeys(Secret.generate(random), List.of(Secret.generate(random)));
    }

    public byte[] encode() {
        WireWriter out = new WireWriter().raw(reduction.reveal());
        sealing.forEach(key -> out.raw(key.reveal()));
        return out.toBytes();
    }

    public static StoreKeys decode(byte[] encoded) throws DamageException {
        WireReader in = new WireReader(encoded);
        Secret reduction = new Secret(in.raw(Secret.SIZE).copy());
        List<Secret> sealing = new ArrayList<>();
        do {
            sealing.add(new Secret(in.raw(Secret.SIZE).copy()));
        } while (in.remaining() > 0);
        return new StoreKeys(reduction, sealing);
    }
}
