package dev.crimp.reduction.frame;

import com.google.common.collect.Lists;
import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.chunk.Chunking;
import dev.crimp.reduction.chunk.DomainId;
import dev.crimp.reduction.chunk.Entropy;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.Slice;
import dev.crimp.reduction.wire.WireReader;
import dev.crimp.reduction.wire.WireWriter;
import java.util.ArrayList;
import java.util.List;

/** A frame with its chunks at hand. */
public record Frame(Listing listing, List<StoredChunk> chunks) {
    private static final int WHOLE_LEVEL = 3;
    /** Deltas are few bytes for much content, so they can afford more effort. */
    private static final int DELTA_LEVEL = 6;
    /** Next to no effort, which still finds long repeats. */
    private static final int RANDOM_LEVEL = -5;

    public static Frame of(DomainId domain, ChunkNumber first, List<StoredChunk> chunks) {
        return new Frame(new Listing(domain, first, Lists.transform(chunks, StoredChunk::entry)), List.copyOf(chunks));
    }

    public StoredChunk chunk(ChunkNumber number) {
        return chunks.get(listing.indexOf(number));
    }

    /** Its size before compression. */
    public int encodedSize() {
        return chunks.stream().mapToInt(StoredChunk::encodedSize).sum();
    }

    /** The frame's body, which has been decoded once to prove it. */
    public Slice compress() throws DamageException {
        WireWriter data = new WireWriter(
                chunks.stream().mapToInt(chunk -> chunk.literals().length()).sum());
        WireWriter instructions = new WireWriter();
        WireWriter lengths = new WireWriter();
        long content = 0;
        for (StoredChunk chunk : chunks) {
            data.raw(chunk.literals());
            if (chunk.entry() instanceof Entry.Derived) {
                lengths.varint(chunk.literals().length())
                        .varint(chunk.instructions().length());
                instructions.raw(chunk.instructions());
                content += chunk.entry().size();
            }
        }
        WireWriter body = new WireWriter();
        Compression.write(lengths.slice(), DELTA_LEVEL, body);
        Compression.write(instructions.slice(), DELTA_LEVEL, body);
        int level = content > 2L * data.size() ? DELTA_LEVEL : WHOLE_LEVEL;
        boolean random = chunks.stream()
                .allMatch(chunk -> chunk.entry() instanceof Entry.Node || Entropy.looksRandom(chunk.literals()));
        Compression.write(data.slice(), random ? RANDOM_LEVEL : level, body);
        prove(body.slice());
        return body.slice();
    }

    public static Frame decompress(Listing listing, Slice body) throws DamageException {
        WireReader in = new WireReader(body);
        WireReader lengths = new WireReader(Compression.read(in));
        WireReader instructions = new WireReader(Compression.read(in));
        WireReader data = new WireReader(Compression.read(in));
        List<StoredChunk> chunks = new ArrayList<>(listing.entries().size());
        for (Entry entry : listing.entries()) {
            chunks.add(
                    switch (entry) {
                        case Entry.Whole whole -> StoredChunk.whole(whole, data.raw((int) whole.size()));
                        case Entry.Node node -> StoredChunk.node(node);
                        case Entry.Derived _ ->
                            new StoredChunk(
                                    entry,
                                    data.raw(lengths.count(Chunking.LIMIT)),
                                    instructions.raw(lengths.count(Chunking.LIMIT)));
                    });
        }
        for (WireReader stream : List.of(in, data, instructions, lengths)) {
            stream.expectEnd();
        }
        return new Frame(listing, chunks);
    }

    private void prove(Slice body) throws DamageException {
        List<StoredChunk> decoded = decompress(listing, body).chunks;
        for (int i = 0; i < chunks.size(); i++) {
            if (!decoded.get(i).literals().sameBytes(chunks.get(i).literals())
                    || !decoded.get(i).instructions().sameBytes(chunks.get(i).instructions())) {
                throw new DamageException("a new frame does not decode to its chunks");
            }
        }
    }
}
