package dev.crimp.reduction.delta;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import com.google.common.primitives.Bytes;
import dev.crimp.reduction.Samples;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.Slice;
import dev.crimp.reduction.wire.WireWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class DeltaTest {
    private final DeltaEncoder encoder = new DeltaEncoder();

    @Property(seed = "1", tries = 3000)
    void aDeltaRebuildsItsChunkFromTheBasesThatItNames(
            @ForAll long seed,
            @ForAll @IntRange(min = 50, max = 3000) int spacing,
            @ForAll @IntRange(min = -100, max = 30_000) int expected)
            throws IOException {
        Random random = new Random(seed);
        byte[] old = Samples.random(seed, 1000 + random.nextInt(20_000));
        // Few symbols make for repetitive data, full of chance matches.
        int symbols = List.of(1, 2, 4, 256).get(random.nextInt(4));
        for (int i = 0; i < old.length; i++) {
            old[i] = (byte) ((old[i] & 0xFF) % symbols);
        }
        List<Slice> window = new ArrayList<>();
        for (int at = 0; at < old.length; at = window.getLast().end()) {
            window.add(new Slice(old, at, Math.min(old.length - at, 1 + random.nextInt(8000))));
        }
        int from = random.nextInt(old.length - 999);
        byte[] edited = Bytes.concat(
                Arrays.copyOfRange(old, from, from + 1000),
                Samples.edited(seed, Arrays.copyOfRange(old, from, old.length), spacing));
        Slice chunk = Slice.of(Bytes.concat(new byte[3], edited)).slice(3, edited.length);

        DeltaEncoder.Encoded encoded = encoder.encode(chunk, window, expected, chunk.length());

        assertThat(apply(encoded.delta(), Lists.transform(encoded.bases(), window::get), chunk.length()))
                .isEqualTo(edited);
    }

    @Test
    void aSubstitutionCostsAFewBytes() {
        byte[] base = Samples.random(1, 8000);
        byte[] chunk = base.clone();
        chunk[4000] ^= 1;

        Delta delta =
                encoder.encode(Slice.of(chunk), List.of(Slice.of(base)), 0, 100).delta();

        assertThat(delta.literals().length()).isEqualTo(1);
        assertThat(delta.instructions().length()).isEqualTo(8);
    }

    @Test
    void aRemovedRowAmongNearlyEqualRowsCostsOneInstruction() {
        Function<Integer, Slice> tableWithout = removed -> Slice.of(IntStream.range(1000, 1100)
                .filter(id -> id != removed)
                .mapToObj(id -> id + "\t0\t" + " ".repeat(84) + "\n")
                .collect(Collectors.joining())
                .getBytes(UTF_8));

        Delta delta = encoder.encode(tableWithout.apply(1020), List.of(tableWithout.apply(0)), 0, 1000)
                .delta();

        assertThat(delta.literals().length() + delta.instructions().length()).isLessThan(12);
    }

    @Test
    void onlyTheChunksCopiedFromAreBases() {
        List<Slice> window = IntStream.range(0, 4)
                .mapToObj(seed -> Slice.of(Samples.random(seed, 1000)))
                .toList();
        Slice chunk = Slice.of(Bytes.concat(window.get(3).copy(), window.get(1).copy()));

        DeltaEncoder.Encoded encoded = encoder.encode(chunk, window, 0, 100);

        assertThat(encoded.bases()).containsExactly(1, 3);
        assertThat(encoded.resume()).isEqualTo(2000);
    }

    @Test
    void unrelatedDataGetsNoDelta() {
        assertThat(encoder.encode(
                        Slice.of(Samples.random(1, 8000)), List.of(Slice.of(Samples.random(2, 8000))), 0, 4000))
                .isNull();
    }

    @Test
    void instructionsThatReachOutsideAreDamage() {
        List<WireWriter> faulty = List.of(
                new WireWriter().varint(0).varint(10).signed(-1),
                new WireWriter().varint(0).varint(10).signed(91),
                new WireWriter().varint(0).varint(10).signed(Long.MAX_VALUE),
                new WireWriter().varint(0).varint(11).signed(0),
                new WireWriter().varint(10),
                new WireWriter().varint(0).varint(9).signed(0),
                new WireWriter().varint(0).varint(10).signed(0).varint(0));
        for (WireWriter instructions : faulty) {
            Delta delta = new Delta(instructions.slice(), Slice.of(new byte[20]).slice(0, 4));
            assertThatThrownBy(
                            () -> apply(delta, List.of(Slice.of(new byte[200]).slice(50, 100)), 10))
                    .isInstanceOf(DamageException.class);
        }
    }

    private static byte[] apply(Delta delta, List<Slice> bases, int size) throws DamageException {
        Slice target = new Slice(new byte[size + 10], 5, size);
        delta.apply(bases, target);
        return target.copy();
    }
}
