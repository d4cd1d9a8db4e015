package dev.crimp.storage.container;

import dev.crimp.reduction.frame.Compression;
import dev.crimp.reduction.frame.Frame;
import dev.crimp.reduction.seal.BlobCipher;
import dev.crimp.reduction.seal.BlobKind;
import dev.crimp.reduction.seal.Sealer;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.Slice;
import dev.crimp.reduction.wire.WireReader;
import dev.crimp.storage.blob.BlobStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Fetches and opens parts of containers. Whatever it returns has passed authentication. */
public record ContainerReader(BlobStore blobs, Sealer sealer) {
    /** Requests start and end at multiples of this, or they would show the downstream where frames do. */
    public static final int GRAIN = 16 << 10;

    /** Most tables of contents fit in this, and so take one request. */
    private static final int TAIL_SIZE = 256 << 10;

    public List<PlacedFrame> contents(Container container) throws IOException {
        BlobCipher cipher = cipher(container);
        int footerAt = container.size() - ContainerWriter.FOOTER_SIZE;
        int tailAt = Math.max(0, container.size() - TAIL_SIZE);
        Slice tail = fetch(container, tailAt, container.size());
        byte[] footer = cipher.open(tail.slice(footerAt - tailAt, ContainerWriter.FOOTER_SIZE), footerAt);
        int contentsAt = (int) new WireReader(footer).fixed(Integer.BYTES);
        Slice sealed = contentsAt >= tailAt
                ? tail.slice(contentsAt - tailAt, footerAt - contentsAt)
                : fetch(container, contentsAt, footerAt);

        WireReader contents = new WireReader(cipher.open(sealed, contentsAt));
        WireReader hashes = new WireReader(contents.slice());
        WireReader structure = new WireReader(Compression.read(contents));
        List<PlacedFrame> frames = new ArrayList<>();
        while (structure.remaining() > 0) {
            frames.add(PlacedFrame.read(container, structure, hashes));
        }
        return frames;
    }

    /** The sealed bytes from the first of these frames to the last, which are of one container, in one request. */
    public Slice fetch(PlacedFrame first, PlacedFrame last) throws IOException {
        return fetch(first.container(), first.offset(), last.end());
    }

    public Frame open(PlacedFrame frame, Slice sealed) throws IOException {
        return Frame.decompress(
                frame.listing(), Slice.of(cipher(frame.container()).open(sealed, frame.offset())));
    }

    private Slice fetch(Container container, int from, int to) throws IOException {
        int start = from / GRAIN * GRAIN;
        int length = Math.min(container.size(), Math.ceilDiv(to, GRAIN) * GRAIN) - start;
        byte[] bytes = blobs.get(container.name(), start, length);
        if (bytes == null || bytes.length != length) {
            throw new DamageException(container.name() + (bytes == null ? " is missing" : " is cut short"));
        }
        return new Slice(bytes, from - start, to - from);
    }

    private BlobCipher cipher(Container container) throws IOException {
        return sealer.resume(BlobKind.CONTAINER, container.name(), container.header());
    }
}
