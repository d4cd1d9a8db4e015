package dev.crimp.reduction.frame;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import dev.crimp.reduction.Samples;
import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.chunk.Chunking;
import dev.crimp.reduction.chunk.DomainId;
import dev.crimp.reduction.chunk.Entropy;
import dev.crimp.reduction.chunk.Fingerprint;
import dev.crimp.reduction.chunk.Sketch;
import dev.crimp.reduction.delta.Delta;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.Slice;
import dev.crimp.reduction.wire.WireReader;
import dev.crimp.reduction.wire.WireWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class FrameTest {
    @Property(seed = "1", tries = 200)
    void aFrameDecodesToItsChunks(@ForAll long seed) throws IOException {
        Frame frame = anyFrame(new Random(seed));
        WireWriter structure = new WireWriter();
        WireWriter hashes = new WireWriter();
        frame.listing().write(structure, hashes);

        Listing listing = Listing.read(new WireReader(structure.slice()), new WireReader(hashes.slice()));
        Frame decoded = Frame.decompress(listing, frame.compress());

        assertThat(listing).isEqualTo(frame.listing());
        for (int i = 0; i < frame.chunks().size(); i++) {
            assertThat(decoded.chunks().get(i).literals().copy())
                    .isEqualTo(frame.chunks().get(i).literals().copy());
            assertThat(decoded.chunks().get(i).instructions().copy())
                    .isEqualTo(frame.chunks().get(i).instructions().copy());
        }
    }

    @Test
    void garbledListingsAndBodiesFailOnlyAsDamage() throws IOException {
        Random random = new Random(1);
        int refused = 0;
        for (int round = 0; round < 1000; round++) {
            Frame frame = anyFrame(random);
            WireWriter structure = new WireWriter();
            WireWriter hashes = new WireWriter();
            frame.listing().write(structure, hashes);
            Slice body = frame.compress();
            Slice victim = random.nextBoolean() ? body : structure.slice();
            victim.array()[random.nextInt(victim.length())] ^= (byte) (1 + random.nextInt(255));
            try {
                Frame.decompress(Listing.read(new WireReader(structure.slice()), new WireReader(hashes.slice())), body);
            } catch (DamageException e) {
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(100);
    }

    @Test
    void textShrinksAndRandomDataGrowsByAFewBytes() throws IOException {
        assertThat(frameOf(Samples.text(1, 30_000)).compress().length()).isLessThan(15_000);
        assertThat(frameOf(Samples.random(1, 30_000)).compress().length()).isBetween(30_000, 30_012);
    }

    @Test
    void randomDataThatRepeatsStillShrinks() throws IOException {
        byte[] block = Samples.random(1, 30_000);
        byte[] repeated = Bytes.concat(block, block, Samples.random(2, 777));

        assertThat(Entropy.looksRandom(Slice.of(repeated))).isTrue();
        assertThat(frameOf(repeated).compress().length()).isLessThan(repeated.length * 2 / 3);
    }

    @Test
    void runsThatAlternateBetweenDistantEpochsTakeTwoBytesEach() {
        List<ChunkNumber> numbers = IntStream.range(0, 1000)
                .mapToObj(i -> ChunkNumber.firstOf(1 + 1000L * (i % 5)).plus(i))
                .toList();
        WireWriter out = new WireWriter();
        new RunCoder(ChunkNumber.firstOf(9)).write(numbers, out);
        assertThat(out.size()).isLessThan(2 * numbers.size() + 50);
    }

    private static Frame frameOf(byte[] data) {
        Entry.Whole entry = new Entry.Whole(new Fingerprint(1, 2), data.length, null);
        return Frame.of(new DomainId(1), ChunkNumber.firstOf(1), List.of(StoredChunk.whole(entry, Slice.of(data))));
    }

    private static Frame anyFrame(Random random) {
        FrameBuilder builder = new FrameBuilder(new DomainId(random.nextLong()), anyNumber(random));
        for (int count = 1 + random.nextInt(20); count > 0; count--) {
            Fingerprint fingerprint = new Fingerprint(random.nextLong(), random.nextLong());
            Slice data = Slice.of(Samples.text(random.nextLong(), 1 + random.nextInt(2000)));
            Sketch sketch = random.nextBoolean() ? null : new Sketch(1, random.nextLong() >>> 16, (1L << 48) - 1);
            builder.add(
                    switch (random.nextInt(3)) {
                        case 0 -> StoredChunk.whole(new Entry.Whole(fingerprint, data.length(), sketch), data);
                        case 1 ->
                            StoredChunk.node(
                                    new Entry.Node(fingerprint, 1 + (random.nextLong() >>> 4), anyRuns(random)));
                        default ->
                            StoredChunk.derived(
                                    new Entry.Derived(
                                            fingerprint, 1 + random.nextInt(Chunking.LIMIT), sketch, anyRuns(random)),
                                    new Delta(data.slice(0, 1), data.slice(1, data.length() - 1)));
                    });
        }
        return builder.take();
    }

    private static List<ChunkNumber> anyRuns(Random random) {
        List<ChunkNumber> numbers = new ArrayList<>();
        for (int runs = 1 + random.nextInt(10); runs > 0; runs--) {
            ChunkNumber first = anyNumber(random);
            IntStream.rangeClosed(0, random.nextInt(20)).forEach(i -> numbers.add(first.plus(i)));
        }
        return numbers;
    }

    private static ChunkNumber anyNumber(Random random) {
        return ChunkNumber.firstOf(ChunkNumber.EPOCHS - 1 - random.nextInt(30)).plus(random.nextInt(3000));
    }
}
