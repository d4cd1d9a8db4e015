package dev.crimp.storage.container;

import dev.crimp.reduction.frame.Listing;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.WireReader;
import dev.crimp.reduction.wire.WireWriter;

/** A frame's listing, and where in its container the sealed body is. */
public record PlacedFrame(Container container, int offset, int length, Listing listing) {
    public int end() {
        return offset + length;
    }

    public void write(WireWriter structure, WireWriter hashes) {
        write(offset, length, listing, structure, hashes);
    }

    static void write(int offset, int length, Listing listing, WireWriter structure, WireWriter hashes) {
        listing.write(structure.varint(offset).varint(length), hashes);
    }

    public static PlacedFrame read(Container container, WireReader structure, WireReader hashes)
            throws DamageException {
        int offset = structure.count(container.size());
        return new PlacedFrame(
                container, offset, structure.count(container.size() - offset), Listing.read(structure, hashes));
    }
}
