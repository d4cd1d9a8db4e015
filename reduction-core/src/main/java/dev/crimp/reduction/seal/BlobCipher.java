package dev.crimp.reduction.seal;

import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.Slice;
import dev.crimp.reduction.wire.WireWriter;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * Seals and opens the sections of one blob. A section's nonce is its position in the blob, so the caller seals at
 * most one text at each position.
 */
public final class BlobCipher {
    public static final int TAG_SIZE = 16;

    private static final int NONCE_SIZE = 12;

    private final String name;
    private final byte[] header;
    private final SecretKey key;

    BlobCipher(Secret storeKey, String name, byte[] header) {
        this.name = name;
        this.header = header;
        // Version, kind, salt and name all enter the key, so every tag covers them.
        byte[] context = new WireWriter().raw(header).text(name).toBytes();
        this.key = new SecretKeySpec(storeKey.derive("crimp blob", context, 32), "AES");
    }

    /** The bytes that the blob starts with. */
    public byte[] header() {
        return header.clone();
    }

    /** Writes the sealed text, {@link #TAG_SIZE} longer than {@code plain}, into the blob at {@code position}. */
    public void seal(Slice plain, byte[] blob, int position) {
        try {
            cipher(Cipher.ENCRYPT_MODE, position)
                    .doFinal(plain.array(), plain.offset(), plain.length(), blob, position);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Opens the section that was sealed at {@code position}. */
    public byte[] open(Slice sealed, int position) throws DamageException {
        try {
            return cipher(Cipher.DECRYPT_MODE, position).doFinal(sealed.array(), sealed.offset(), sealed.length());
        } catch (AEADBadTagException e) {
            throw new DamageException(name + " fails authentication at byte " + position, e);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private Cipher cipher(int mode, int position) throws GeneralSecurityException {
        byte[] nonce = ByteBuffer.allocate(NONCE_SIZE)
                .putInt(NONCE_SIZE - Integer.BYTES, position)
                .array();
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, key, new GCMParameterSpec(8 * TAG_SIZE, nonce));
        return cipher;
    }
}
