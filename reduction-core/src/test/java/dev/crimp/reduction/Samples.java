package dev.crimp.reduction;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crimp.reduction.chunk.Chunking;
import dev.crimp.reduction.chunk.Domain;
import dev.crimp.reduction.chunk.DomainId;
import dev.crimp.reduction.seal.Secret;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Seeded content that behaves like users' data. */
public final class Samples {
    private Samples() {}

    public static byte[] random(long seed, int size) {
        byte[] bytes = new byte[size];
        new SplittableRandom(seed).nextBytes(bytes);
        return bytes;
    }

    /** Words from a fixed vocabulary, which compress about threefold. */
    public static byte[] text(long seed, int size) {
        SplittableRandom random = new SplittableRandom(seed);
        ByteArrayOutputStream out = new ByteArrayOutputStream(size + 16);
        while (out.size() < size) {
            long rank = (long) (2000 * Math.pow(random.nextDouble(), 3));
            long word = rank * 0x9E3779B97F4A7C15L;
            out.writeBytes((Long.toString(word >>> 28, 26) + " ").getBytes(UTF_8));
        }
        return Arrays.copyOf(out.toByteArray(), size);
    }

    /** The next version: small substitutions, insertions and removals, about {@code spacing} bytes apart. */
    public static byte[] edited(long seed, byte[] old, int spacing) {
        SplittableRandom random = new SplittableRandom(seed);
        ByteArrayOutputStream out = new ByteArrayOutputStream(old.length);
        for (int at = 0; at < old.length; ) {
            int kept = Math.min(old.length - at, 1 + random.nextInt(2 * spacing));
            out.write(old, at, kept);
            int added = random.nextInt(16);
            out.writeBytes(random(random.nextLong(), added));
            at += kept + (random.nextBoolean() ? added : random.nextInt(16));
        }
        return out.toByteArray();
    }

    public static Domain domain(long id) {
        return new Domain(new DomainId(id), new Secret(random(0, Secret.SIZE)), Chunking.DEFAULT);
    }
}
