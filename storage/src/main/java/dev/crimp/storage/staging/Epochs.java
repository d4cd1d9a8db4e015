package dev.crimp.storage.staging;

import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.storage.meta.MetaStore;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;

/** Hands out epochs, each of which is durable before any chunk is numbered in it. */
public record Epochs(MetaStore meta, InstantSource clock) {
    private static final byte[] LAST = {'E'};
    private static final Instant ORIGIN = Instant.parse("2026-01-01T00:00:00Z");

    /** The first number of a new epoch. Epochs keep up with the minutes, so a store rolled back does not repeat them. */
    ChunkNumber begin() throws IOException {
        long minutes = Math.min(Duration.between(ORIGIN, clock.instant()).toMinutes(), ChunkNumber.EPOCHS / 2);
        return ChunkNumber.firstOf(meta.write(transaction -> {
            transaction.add(LAST, Math.max(1, minutes - transaction.counter(LAST)));
            return transaction.counter(LAST);
        }));
    }
}
