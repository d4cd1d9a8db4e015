package dev.crimp.it;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** Content for objects. */
final class Samples {
    static final int MIB = 1 << 20;

    private Samples() {}

    static byte[] random(long seed, int length) {
        byte[] content = new byte[length];
        new SplittableRandom(seed).nextBytes(content);
        return content;
    }

    /** Rows that compress to about half, and never repeat. */
    static byte[] text(long seed, int length) {
        var random = new SplittableRandom(seed);
        var rows = new StringBuilder();
        while (rows.length() < length) {
            rows.append("customer\t").append(random.nextLong()).append('\n');
        }
        return Arrays.copyOf(rows.toString().getBytes(UTF_8), length);
    }

    /** The next version: a byte changed in every 16 KiB or so, which leaves some chunks equal and most similar. */
    static byte[] edited(byte[] content, RandomGenerator random) {
        byte[] next = content.clone();
        for (int at = 0; at < next.length; at += random.nextInt(1, 32 << 10)) {
            next[at] ^= (byte) random.nextInt(1, 16);
        }
        return next;
    }
}
