package dev.crimp.reduction.chunk;

import dev.crimp.reduction.wire.Slice;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** HMAC-SHA-256 cut to 128 bits. One thread uses it at a time. */
public final class Fingerprinter {
    private static final String ALGORITHM = "HmacSHA256";

    private final Mac mac;

    Fingerprinter(byte[] key) {
        try {
            mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(key, ALGORITHM));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    public Fingerprint of(Slice bytes) {
        mac.update(bytes.array(), bytes.offset(), bytes.length());
        ByteBuffer hash = ByteBuffer.wrap(mac.doFinal());
        return new Fingerprint(hash.getLong(), hash.getLong());
    }
}
