package dev.crimp.reduction.seal;

import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.WireReader;
import dev.crimp.reduction.wire.WireWriter;

/** The first bytes of every blob: magic, format version and kind. */
public final class Envelope {
    public static final int FORMAT_VERSION = 1;
    public static final int SIZE = 8;

    private static final long MAGIC = 0x4352494D50L; // "CRIMP"
    private static final int MAGIC_SIZE = 5;

    private Envelope() {}

    public static WireWriter write(BlobKind kind) {
        return new WireWriter()
                .fixed(MAGIC, MAGIC_SIZE)
                .fixed(FORMAT_VERSION, 2)
                .u8(kind.code);
    }

    /** Consumes the envelope of the blob called {@code name}. */
    public static void check(WireReader blob, BlobKind kind, String name) throws DamageException, FormatException {
        if (blob.remaining() < SIZE || blob.fixed(MAGIC_SIZE) != MAGIC) {
            throw new DamageException(name + " is not a Crimp blob");
        }
        int version = (int) blob.fixed(2);
        if (version > FORMAT_VERSION) {
            throw new FormatException.TooNew(name, version);
        }
        if (version < FORMAT_VERSION) {
            throw new FormatException.TooOld(name, version);
        }
        if (blob.u8() != kind.code) {
            throw new DamageException(name + " holds another kind of blob");
        }
    }
}
