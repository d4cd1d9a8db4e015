package dev.crimp.keyservice.keyfile;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.hash.Hashing;
import dev.crimp.reduction.seal.BlobKind;
import dev.crimp.reduction.seal.Envelope;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.Slice;
import dev.crimp.reduction.wire.WireReader;
import dev.crimp.reduction.wire.WireWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The blob {@code keys/<n>}. Its checksum needs no key, and so tells damage from a wrong key. */
record KeySlots(List<Slot> slots) {
    static final int KEY_FILE = 1;

    private static final int CHECKSUM_SIZE = 32;

    /** The store's keys, wrapped for one holder. */
    record Slot(int type, Slice content) {}

    KeySlots {
        checkArgument(!slots.isEmpty(), "nobody could open a store without slots");
    }

    byte[] encode() {
        WireWriter out = Envelope.write(BlobKind.KEYS);
        slots.forEach(slot -> out.u8(slot.type()).bytes(slot.content()));
        return out.raw(checksum(out.slice())).toBytes();
    }

    static KeySlots decode(String name, byte[] document) throws IOException {
        WireReader in = new WireReader(document);
        Envelope.check(in, BlobKind.KEYS, name);
        int end = document.length - CHECKSUM_SIZE;
        if (end <= Envelope.SIZE
                || !checksum(new Slice(document, 0, end)).sameBytes(new Slice(document, end, CHECKSUM_SIZE))) {
            throw new DamageException(name + " fails its checksum; restore it from a copy of the store");
        }
        List<Slot> slots = new ArrayList<>();
        while (in.remaining() > CHECKSUM_SIZE) {
            slots.add(new Slot(in.u8(), in.slice()));
        }
        return new KeySlots(slots);
    }

    private static Slice checksum(Slice text) {
        return Slice.of(Hashing.sha256()
                .hashBytes(text.array(), text.offset(), text.length())
                .asBytes());
    }
}
