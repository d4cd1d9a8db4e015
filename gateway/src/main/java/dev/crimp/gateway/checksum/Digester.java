package dev.crimp.gateway.checksum;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;

/** Computes one checksum over a stream. */
public interface Digester {
    void update(byte[] bytes, int offset, int length);

    /** Big-endian, and to be called once. */
    byte[] finish();

    static Digester md5() {
        return of("MD5");
    }

    default byte[] finish(byte[] last) {
        update(last, 0, last.length);
        return finish();
    }

    /** By the JDK's name for it. */
    static Digester of(String algorithm) {
        MessageDigest digest;
        try {
            digest = MessageDigest.getInstance(algorithm);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("the JDK lacks " + algorithm, e);
        }
        return new Digester() {
            @Override
            public void update(byte[] bytes, int offset, int length) {
                digest.update(bytes, offset, length);
            }

            @Override
            public byte[] finish() {
                return digest.digest();
            }
        };
    }
}
