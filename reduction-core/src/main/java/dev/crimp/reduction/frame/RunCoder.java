package dev.crimp.reduction.frame;

import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.WireReader;
import dev.crimp.reduction.wire.WireWriter;
import java.util.Arrays;
import java.util.List;

/**
 * Writes or reads lists of chunk numbers as runs. Content draws on a few earlier uploads by turns, so a run's start is
 * given as a step from the end of one of the last few runs that lay far apart.
 */
final class RunCoder {
    private static final int TRACKS = 16;
    private static final int SHORT_RUN = 15;
    private static final long NEAR = 1 << 10;

    /** Where recent runs ended, the latest first. */
    private final long[] tracks = new long[TRACKS];

    RunCoder(ChunkNumber origin) {
        Arrays.fill(tracks, origin.value());
    }

    void write(List<ChunkNumber> numbers, WireWriter out) {
        out.varint(numbers.size());
        for (int from = 0, to; from < numbers.size(); from = to) {
            long start = numbers.get(from).value();
            to = from + 1;
            while (to < numbers.size() && numbers.get(to).value() == start + to - from) {
                to++;
            }
            int track = nearest(start);
            int extra = to - from - 1;
            out.u8(track << 4 | Math.min(extra, SHORT_RUN)).signed(start - tracks[track]);
            if (extra >= SHORT_RUN) {
                out.varint(extra - SHORT_RUN);
            }
            advance(track, start, to - from);
        }
    }

    List<ChunkNumber> read(WireReader in, int limit) throws DamageException {
        ChunkNumber[] numbers = new ChunkNumber[in.count(limit)];
        for (int filled = 0; filled < numbers.length; ) {
            int head = in.u8();
            long start = tracks[head >> 4] + in.signed();
            int length = 1 + (head & SHORT_RUN) + ((head & SHORT_RUN) == SHORT_RUN ? in.count(limit) : 0);
            if (length > numbers.length - filled) {
                throw new DamageException("a run of chunk numbers is longer than its list");
            }
            for (int i = 0; i < length; i++) {
                numbers[filled++] = new ChunkNumber(start + i);
            }
            advance(head >> 4, start, length);
        }
        return List.of(numbers);
    }

    private int nearest(long number) {
        int best = 0;
        for (int track = 1; track < TRACKS; track++) {
            if (Math.abs(number - tracks[track]) < Math.abs(number - tracks[best])) {
                best = track;
            }
        }
        return best;
    }

    /** A near run continues its track; a far one opens a track in place of the oldest. */
    private void advance(int track, long start, int length) {
        int replaced = Math.abs(start - tracks[track]) < NEAR ? track : TRACKS - 1;
        System.arraycopy(tracks, 0, tracks, 1, replaced);
        tracks[0] = start + length;
    }
}
