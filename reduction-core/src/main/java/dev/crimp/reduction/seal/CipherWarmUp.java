package dev.crimp.reduction.seal;

import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.Slice;

/**
 * The JVM runs AES-GCM on the processor's own instructions only after thousands of calls, and at a hundredth of the speed
 * until then. Crimp makes few, large calls, which would take gigabytes to get there, so it makes small ones first.
 */
public final class CipherWarmUp {
    private static final int CALLS = 12_000;
    private static final int SIZE = 128;

    private CipherWarmUp() {}

    /** Uses a key of its own, and throws away all that it seals. */
    public static void run() {
        BlobCipher cipher = new BlobCipher(new Secret(new byte[Secret.SIZE]), "", new byte[0]);
        Slice plain = Slice.of(new byte[SIZE]);
        byte[] sealed = new byte[SIZE + BlobCipher.TAG_SIZE];
        for (int call = 0; call < CALLS; call++) {
            cipher.seal(plain, sealed, 0);
            try {
                cipher.open(Slice.of(sealed), 0);
            } catch (DamageException e) {
                throw new IllegalStateException("AES-GCM does not open what it seals", e);
            }
        }
    }
}
