package dev.crimp.storage.log;

import static com.google.common.base.Preconditions.checkState;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdException;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import dev.crimp.reduction.seal.BlobKind;
import dev.crimp.reduction.seal.Sealer;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.WireReader;
import dev.crimp.reduction.wire.WireWriter;
import dev.crimp.storage.blob.BlobStore;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The form that log entries and checkpoints share: one zstd frame, sealed. */
record SealedBlobs(Sealer sealer) {
    private static final int HASH_SIZE = 32;
    private static final int ZSTD_LEVEL = 1;

    static HashCode hash(byte[] blob) {
        return Hashing.sha256().hashBytes(blob);
    }

    static HashCode readHash(WireReader in) throws DamageException {
        return HashCode.fromBytes(in.raw(HASH_SIZE).copy());
    }

    byte[] seal(BlobKind kind, String name, WireWriter text) {
        byte[] blob = sealer.seal(kind, name, Zstd.compress(text.toBytes(), ZSTD_LEVEL));
        checkState(blob.length <= BlobStore.LARGEST_WHOLE, "%s would be too large to read back", name);
        return blob;
    }

    WireReader open(BlobKind kind, String name, byte @Nullable [] blob) throws IOException {
        if (blob == null) {
            throw new DamageException(name + " is missing");
        }
        byte[] frame = sealer.open(kind, name, blob);
        try {
            return new WireReader(Zstd.decompress(frame, Math.toIntExact(Zstd.getFrameContentSize(frame))));
        } catch (ZstdException e) {
            throw new DamageException(name + " does not decompress", e);
        }
    }
}
