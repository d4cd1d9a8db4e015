package dev.crimp.storage.staging;

import dev.crimp.reduction.chunk.DomainId;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;

/** The current lane of each domain, and what the lanes share. */
public final class Lanes {
    final Room room;
    final Epochs epochs;
    final Shipper shipper;
    final Executor executor;

    private final Map<DomainId, Lane> current = new ConcurrentHashMap<>();

    /** Chunks that are not yet registered take at most about {@code memoryBytes} before compression. */
    public Lanes(long memoryBytes, Epochs epochs, Shipper shipper, Executor executor) {
        this.room = new Room(memoryBytes);
        this.epochs = epochs;
        this.shipper = shipper;
        this.executor = executor;
    }

    /** The lane for a new upload. A broken one is replaced, so service resumes when the downstream does. */
    public Lane of(DomainId domain) {
        return current.compute(domain, (_, lane) -> lane == null || lane.isBroken() ? new Lane(domain, this) : lane);
    }

    void unclog() {
        if (room.isClogged()) {
            current.values().forEach(Lane::ship);
        }
    }
}
