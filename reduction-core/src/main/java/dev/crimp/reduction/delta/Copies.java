package dev.crimp.reduction.delta;

import java.util.Arrays;

/** The copies that a search has settled on, in target order. */
final class Copies {
    private int[] fields = new int[3 * 64];
    private int count;
    private int covered;

    void clear() {
        count = 0;
        covered = 0;
    }

    int count() {
        return count;
    }

    /** How many bytes of the target the copies produce. */
    int covered() {
        return covered;
    }

    int target(int copy) {
        return fields[3 * copy];
    }

    int source(int copy) {
        return fields[3 * copy + 1];
    }

    int length(int copy) {
        return fields[3 * copy + 2];
    }

    /** Adds a copy. One that reaches back over earlier ones replaces those that it covers, and starts after the rest. */
    void add(int target, int source, int length) {
        while (count > 0 && target(count - 1) >= target) {
            covered -= length(--count);
        }
        int overlap = count == 0 ? 0 : Math.max(0, target(count - 1) + length(count - 1) - target);
        if (3 * count == fields.length) {
            fields = Arrays.copyOf(fields, 2 * fields.length);
        }
        fields[3 * count] = target + overlap;
        fields[3 * count + 1] = source + overlap;
        fields[3 * count + 2] = length - overlap;
        covered += length - overlap;
        count++;
    }
}
