package dev.crimp.reduction.recipe;

import static com.google.common.base.Preconditions.checkArgument;

import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.chunk.DomainId;
import dev.crimp.reduction.chunk.Fingerprint;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.WireReader;
import dev.crimp.reduction.wire.WireWriter;

/**
 * Names stored content by the root of its tree. Any number of objects may hold the same recipe.
 *
 * @param fingerprint the root's, against which a read checks everything below it
 */
public record Recipe(DomainId domain, long size, ChunkNumber root, Fingerprint fingerprint) {
    public Recipe {
        checkArgument(size >= 0, "size %s", size);
    }

    /** Empty content has no chunks, so its root means nothing. */
    public static Recipe empty(DomainId domain) {
        return new Recipe(domain, 0, new ChunkNumber(0), new Fingerprint(0, 0));
    }

    public ByteRange whole() {
        return new ByteRange(0, size);
    }

    public WireWriter write(WireWriter out) {
        return fingerprint.write(out.varint(domain.value()).varint(size).u64(root.value()));
    }

    public static Recipe read(WireReader in) throws DamageException {
        return new Recipe(new DomainId(in.varint()), in.varint(), new ChunkNumber(in.u64()), Fingerprint.read(in));
    }
}
