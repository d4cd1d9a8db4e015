package dev.crimp.storage.blob;

import dev.crimp.storage.blob.DownstreamException.Reason;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;

/**
 * One process's connection to a store, with faults drawn from a seed or chosen by a script. It starts out healthy. Which
 * call meets which draw depends on the order in which threads arrive.
 */
public final class FaultyBlobStore implements BlobStore {
    public enum Operation {
        PUT,
        CREATE,
        GET,
        LIST,
        DELETE
    }

    public enum Fault {
        NONE,
        /** The call fails without effect. */
        BEFORE,
        /** The call takes effect and fails. */
        AFTER,
        /** The call fails, and takes effect at a later call or at {@link #landLateWrites}. */
        LATE
    }

    /** Runs before each call, in the caller's thread. It may block or throw, or act on the store meanwhile. */
    public interface Script {
        Fault before(Operation operation, String name) throws IOException, InterruptedException;
    }

    private interface Effect {
        boolean run() throws IOException;
    }

    private static final double LANDING_RATE = 0.1;

    private final BlobStore store;
    private final Random random;
    private final Queue<Effect> late = new ConcurrentLinkedQueue<>();
    private final AtomicLong callsLeft = new AtomicLong(Long.MAX_VALUE);
    private volatile Script script = (_, _) -> Fault.NONE;
    private volatile double landingRate;

    public FaultyBlobStore(BlobStore store, long seed) {
        this.store = store;
        this.random = new Random(seed);
    }

    /** Replaces the faults. Late writes now land only at {@link #landLateWrites}. */
    public FaultyBlobStore script(Script faults) {
        script = faults;
        landingRate = 0;
        return this;
    }

    /** Makes this share of calls fail, in any of the ways. */
    public FaultyBlobStore failAtRandom(double rate) {
        script = (_, _) -> random.nextDouble() < rate ? anyFault() : Fault.NONE;
        landingRate = LANDING_RATE;
        return this;
    }

    /** Fails every call until {@link #heal}. */
    public void goDown(Reason reason) {
        script((operation, name) -> {
            throw failure(reason, operation, name);
        });
    }

    public void heal() {
        script((_, _) -> Fault.NONE);
    }

    /** The process dies: no further call has any effect, though late writes can still land. */
    public void crash() {
        callsLeft.set(-1);
    }

    /** Lets so many calls pass, and crashes during the next. */
    public FaultyBlobStore crashAfter(long calls) {
        callsLeft.set(calls);
        return this;
    }

    public boolean hasCrashed() {
        return callsLeft.get() < 0;
    }

    public void landLateWrites() throws IOException {
        for (Effect write = late.poll(); write != null; write = late.poll()) {
            write.run();
        }
    }

    @Override
    public void put(String name, byte[] content) throws IOException {
        change(Operation.PUT, name, () -> {
            store.put(name, content);
            return true;
        });
    }

    @Override
    public boolean create(String name, byte[] content) throws IOException {
        return change(Operation.CREATE, name, () -> store.create(name, content));
    }

    @Override
    public byte[] get(String name, long offset, int length) throws IOException {
        look(Operation.GET, name);
        return store.get(name, offset, length);
    }

    @Override
    public void list(String prefix, Visitor visitor) throws IOException {
        look(Operation.LIST, prefix);
        store.list(prefix, visitor);
    }

    @Override
    public void delete(String name) throws IOException {
        change(Operation.DELETE, name, () -> {
            store.delete(name);
            return true;
        });
    }

    @Override
    public void assumeSingleWriter() {
        store.assumeSingleWriter();
    }

    @Override
    public void close() throws IOException {
        store.close();
    }

    @Override
    public String toString() {
        return store.toString();
    }

    private void look(Operation operation, String name) throws IOException {
        if (draw(operation, name) != Fault.NONE) {
            throw failure(Reason.UNAVAILABLE, operation, name);
        }
    }

    private boolean change(Operation operation, String name, Effect effect) throws IOException {
        switch (draw(operation, name)) {
            case NONE -> {
                return effect.run();
            }
            case BEFORE -> {}
            case AFTER -> effect.run();
            case LATE -> late.add(effect);
        }
        throw failure(Reason.UNAVAILABLE, operation, name);
    }

    private Fault draw(Operation operation, String name) throws IOException {
        long left = callsLeft.getAndDecrement();
        if (left <= 0) {
            return left == 0 ? anyFault() : Fault.BEFORE;
        }
        if (random.nextDouble() < landingRate) {
            landLateWrites();
        }
        try {
            return script.before(operation, name);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    private Fault anyFault() {
        return Fault.values()[1 + random.nextInt(Fault.values().length - 1)];
    }

    private static DownstreamException failure(Reason reason, Operation operation, String name) {
        return new DownstreamException(reason, "injected failure of " + operation + " " + name, null);
    }
}
