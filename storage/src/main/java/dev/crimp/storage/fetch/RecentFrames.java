package dev.crimp.storage.fetch;

import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.frame.Listing;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * One reader's shortcut from chunk numbers to something about their frames. Threads race on it, which costs at worst a
 * lookup. Its references are weak, so that only the shared caches decide what stays in memory.
 */
final class RecentFrames<T> {
    private static final int SLOTS = 256;
    private static final int NUMBERS_PER_SLOT = 8;

    private final AtomicReferenceArray<@Nullable Slot<T>> slots = new AtomicReferenceArray<>(SLOTS);

    private static final class Slot<T> extends WeakReference<T> {
        final long first;
        final long end;

        Slot(Listing listing, T value) {
            super(value);
            first = listing.first().value();
            end = first + listing.entries().size();
        }
    }

    @Nullable
    T get(ChunkNumber number) {
        Slot<T> slot = slots.get(indexOf(number));
        return slot != null && slot.first <= number.value() && number.value() < slot.end ? slot.get() : null;
    }

    void put(ChunkNumber number, Listing listing, T value) {
        slots.set(indexOf(number), new Slot<>(listing, value));
    }

    private static int indexOf(ChunkNumber number) {
        return Math.floorMod(number.value() / NUMBERS_PER_SLOT, SLOTS);
    }
}
