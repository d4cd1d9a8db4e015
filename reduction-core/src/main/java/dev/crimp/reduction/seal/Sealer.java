package dev.crimp.reduction.seal;

import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.Slice;
import dev.crimp.reduction.wire.WireReader;
import dev.crimp.reduction.wire.WireWriter;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.List;

/** Seals blobs under the newest store key, and opens them under the key that their header names. */
public final class Sealer {
    private static final int KEY_NUMBER_SIZE = 2;
    private static final int SALT_SIZE = 24;
    private static final int SMALLEST_PADDING_STEP = 256;

    public static final int HEADER_SIZE = Envelope.SIZE + KEY_NUMBER_SIZE + SALT_SIZE;

    private final List<Secret> keys;
    private final SecureRandom random;

    public Sealer(List<Secret> keys, SecureRandom random) {
        this.keys = List.copyOf(keys);
        this.random = random;
    }

    /** Rounds a blob's size up by at most 1/64, or to 256 bytes, so that the size says little about the content. */
    public static int padded(int size) {
        int step = Math.max(SMALLEST_PADDING_STEP, Integer.highestOneBit(size) >> 6);
        return Math.ceilDiv(size, step) * step;
    }

    /** A whole padded blob with one section. */
    public byte[] seal(BlobKind kind, String name, byte[] plain) {
        WireWriter text = new WireWriter(plain.length + 5).bytes(plain);
        BlobCipher cipher = begin(kind, name);
        byte[] blob = Arrays.copyOf(cipher.header(), padded(HEADER_SIZE + text.size() + BlobCipher.TAG_SIZE));
        byte[] paddedText = Arrays.copyOf(text.slice().array(), blob.length - HEADER_SIZE - BlobCipher.TAG_SIZE);
        cipher.seal(Slice.of(paddedText), blob, HEADER_SIZE);
        return blob;
    }

    /** The text given to {@link #seal} with the same kind and name. */
    public byte[] open(BlobKind kind, String name, byte[] blob) throws DamageException, FormatException {
        BlobCipher cipher = resume(kind, name, Slice.of(blob));
        Slice sealed = new Slice(blob, HEADER_SIZE, blob.length - HEADER_SIZE);
        return new WireReader(cipher.open(sealed, HEADER_SIZE)).bytes();
    }

    /** The cipher of a new blob, under a fresh salt. */
    public BlobCipher begin(BlobKind kind, String name) {
        byte[] salt = new byte[SALT_SIZE];
        random.nextBytes(salt);
        byte[] header = Envelope.write(kind)
                .fixed(keys.size() - 1, KEY_NUMBER_SIZE)
                .raw(salt)
                .toBytes();
        return new BlobCipher(keys.getLast(), name, header);
    }

    /** The cipher of a stored blob, from its first bytes. */
    public BlobCipher resume(BlobKind kind, String name, Slice start) throws DamageException, FormatException {
        WireReader in = new WireReader(start);
        Envelope.check(in, kind, name);
        if (start.length() < HEADER_SIZE) {
            throw new DamageException(name + " ends inside its header");
        }
        int keyNumber = (int) in.fixed(KEY_NUMBER_SIZE);
        if (keyNumber >= keys.size()) {
            throw new DamageException(name + " names store key " + keyNumber + ", which does not exist");
        }
        return new BlobCipher(
                keys.get(keyNumber), name, start.slice(0, HEADER_SIZE).copy());
    }
}
