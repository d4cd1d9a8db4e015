package dev.crimp.storage.log;

import static java.util.Objects.requireNonNull;

import dev.crimp.reduction.wire.WireReader;
import dev.crimp.reduction.wire.WireWriter;
import dev.crimp.storage.meta.MetaReader;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The rows that the log keeps in the state for itself, under keys that start with a zero byte. */
final class OwnRows {
    /** Followed by the number of a takeover entry. These rows are logged and checkpointed like any other. */
    static final byte[] TAKEOVERS = {0, 't'};

    // These two are local. A state without them is empty or half restored.
    private static final byte[] ORIGIN = {0, 'o'};
    private static final byte[] HEAD = {0, 'h'};
    /** Local too. A start that fails to make up for damage leaves it for the next, which may not meet that damage. */
    private static final byte[] REPAIR_DUE = {0, 'r'};

    private OwnRows() {}

    /** Which store the rows belong to. */
    static @Nullable Position origin(MetaReader state) throws IOException {
        byte[] origin = state.get(ORIGIN);
        return origin == null ? null : Position.read(new WireReader(origin));
    }

    static Changes originAt(Position origin) {
        return row(ORIGIN, origin);
    }

    /** The last entry applied. */
    static Position head(MetaReader state) throws IOException {
        return Position.read(new WireReader(requireNonNull(state.get(HEAD))));
    }

    static Changes headAt(Position head) {
        return row(HEAD, head);
    }

    static boolean isRepairDue(MetaReader state) throws IOException {
        return state.get(REPAIR_DUE) != null;
    }

    static Changes repairDue() {
        return new Changes().put(REPAIR_DUE, new byte[0]);
    }

    static Changes repaired() {
        Changes changes = new Changes();
        changes.delete(REPAIR_DUE);
        return changes;
    }

    static boolean isTakeover(MetaReader state, long number) throws IOException {
        return state.get(takeoverKey(number)) != null;
    }

    static Changes takeoverAt(long number) {
        return new Changes().put(takeoverKey(number), new byte[0]);
    }

    private static byte[] takeoverKey(long number) {
        return new WireWriter().raw(TAKEOVERS).u64(number).toBytes();
    }

    private static Changes row(byte[] key, Position position) {
        return new Changes().put(key, position.writeTo(new WireWriter()).toBytes());
    }
}
