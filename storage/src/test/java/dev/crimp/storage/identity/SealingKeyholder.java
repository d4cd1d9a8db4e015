package dev.crimp.storage.identity;

import dev.crimp.reduction.seal.BlobKind;
import dev.crimp.reduction.seal.Keyholder;
import dev.crimp.reduction.seal.Sealer;
import dev.crimp.reduction.seal.Secret;
import dev.crimp.reduction.seal.StoreKeys;
import dev.crimp.reduction.seal.WrongKeyException;
import dev.crimp.reduction.wire.DamageException;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.List;

/** A keyholder with one slot and no key file. */
public record SealingKeyholder(Sealer sealer) implements Keyholder {
    public static Keyholder generate() {
        SecureRandom random = new SecureRandom();
        return new SealingKeyholder(new Sealer(List.of(Secret.generate(random)), random));
    }

    @Override
    public byte[] lock(String name, StoreKeys keys) {
        return sealer.seal(BlobKind.KEYS, name, keys.encode());
    }

    @Override
    public StoreKeys unlock(String name, byte[] document) throws IOException {
        try {
            return StoreKeys.decode(sealer.open(BlobKind.KEYS, name, document));
        } catch (DamageException e) {
            throw new WrongKeyException("wrong key");
        }
    }
}
