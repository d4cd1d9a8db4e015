package dev.crimp.storage.container;

import dev.crimp.reduction.frame.Compression;
import dev.crimp.reduction.frame.Listing;
import dev.crimp.reduction.seal.BlobCipher;
import dev.crimp.reduction.seal.BlobKind;
import dev.crimp.reduction.seal.Sealer;
import dev.crimp.reduction.wire.Slice;
import dev.crimp.reduction.wire.WireWriter;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** Lays out and seals containers. */
public record ContainerWriter(Sealer sealer, SecureRandom random) {
    /** The sealed position of the table of contents. */
    static final int FOOTER_SIZE = Integer.BYTES + BlobCipher.TAG_SIZE;

    private static final int LISTING_LEVEL = 3;

    /** A frame, ready to be sealed. */
    public record Compressed(Listing listing, Slice body) {}

    /** A container's bytes, and its table of contents. */
    public record Sealed(Container container, Slice blob, List<PlacedFrame> frames) {}

    /** Seals frames with consecutive chunk numbers into a container with a new random name. */
    public Sealed seal(List<Compressed> frames) {
        byte[] id = new byte[Container.ID_SIZE];
        random.nextBytes(id);
        String hexId = HexFormat.of().formatHex(id);
        BlobCipher cipher = sealer.begin(BlobKind.CONTAINER, Container.PREFIX + hexId);

        int[] offsets = new int[frames.size() + 1];
        offsets[0] = Sealer.HEADER_SIZE;
        WireWriter structure = new WireWriter();
        WireWriter hashes = new WireWriter();
        for (int i = 0; i < frames.size(); i++) {
            int length = frames.get(i).body.length() + BlobCipher.TAG_SIZE;
            PlacedFrame.write(offsets[i], length, frames.get(i).listing, structure, hashes);
            offsets[i + 1] = offsets[i] + length;
        }
        WireWriter contents = new WireWriter().bytes(hashes.slice());
        Compression.write(structure.slice(), LISTING_LEVEL, contents);

        int contentsAt = offsets[frames.size()];
        int size = Sealer.padded(contentsAt + contents.size() + BlobCipher.TAG_SIZE + FOOTER_SIZE);
        int footerAt = size - FOOTER_SIZE;
        contents.raw(new byte[footerAt - BlobCipher.TAG_SIZE - contentsAt - contents.size()]);

        int chunks = frames.stream()
                .mapToInt(frame -> frame.listing.entries().size())
                .sum();
        Container container = new Container(
                hexId,
                Slice.of(cipher.header()),
                size,
                frames.getFirst().listing.first(),
                chunks);
        byte[] blob = Arrays.copyOf(cipher.header(), size);
        List<PlacedFrame> placed = new ArrayList<>(frames.size());
        for (int i = 0; i < frames.size(); i++) {
            cipher.seal(frames.get(i).body, blob, offsets[i]);
            placed.add(new PlacedFrame(container, offsets[i], offsets[i + 1] - offsets[i], frames.get(i).listing));
        }
        cipher.seal(contents.slice(), blob, contentsAt);
        cipher.seal(new WireWriter().fixed(contentsAt, Integer.BYTES).slice(), blob, footerAt);
        return new Sealed(container, Slice.of(blob), placed);
    }
}
