package dev.crimp.reduction.seal;

import static com.google.common.base.Preconditions.checkArgument;

import dev.crimp.reduction.wire.WireWriter;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import javax.crypto.KDF;
import javax.crypto.SecretKey;
import javax.crypto.spec.HKDFParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** 256 secret bits, used only through keys derived from them. */
public final class Secret {
    public static final int SIZE = 32;

    private final SecretKey key;

    public Secret(byte[] bytes) {
        checkArgument(bytes.length == SIZE, "a secret has %s bytes", SIZE);
        key = new SecretKeySpec(bytes, "Generic");
    }

    public static Secret generate(SecureRandom random) {
        byte[] bytes = new byte[SIZE];
        random.nextBytes(bytes);
        return new Secret(bytes);
    }

    /** HKDF-Expand with SHA-256. The purpose has its length in front, so no two inputs run together. */
    public byte[] derive(String purpose, byte[] context, int length) {
        byte[] info = new WireWriter().text(purpose).raw(context).toBytes();
        try {
            return KDF.getInstance("HKDF-SHA256").deriveData(HKDFParameterSpec.expandOnly(key, info, length));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    public byte[] reveal() {
        return key.getEncoded();
    }
}
