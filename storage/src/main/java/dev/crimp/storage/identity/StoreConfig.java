package dev.crimp.storage.identity;

import dev.crimp.reduction.chunk.Chunking;
import dev.crimp.reduction.wire.WireReader;
import dev.crimp.reduction.wire.WireWriter;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.UUID;
import java.util.stream.Stream;

/** What is fixed when a store is created. */
public record StoreConfig(UUID id, Mode mode, Chunking chunking) {
    /** The order of reduction and encryption. */
    public enum Mode {
        REDUCE_FIRST("reduce-first");

        private final String text;

        Mode(String text) {
            this.text = text;
        }

        /** The name on the command line and in the format. */
        @Override
        public String toString() {
            return text;
        }
    }

    static StoreConfig generate(SecureRandom random) {
        return new StoreConfig(new UUID(random.nextLong(), random.nextLong()), Mode.REDUCE_FIRST, Chunking.DEFAULT);
    }

    byte[] encode() {
        return new WireWriter()
                .u64(id.getMostSignificantBits())
                .u64(id.getLeastSignificantBits())
                .text(mode.toString())
                .varint(chunking.minimum())
                .varint(chunking.average())
                .varint(chunking.maximum())
                .toBytes();
    }

    static StoreConfig decode(byte[] encoded) throws IOException {
        WireReader in = new WireReader(encoded);
        UUID id = new UUID(in.u64(), in.u64());
        String modeName = in.text();
        Mode mode = Stream.of(Mode.values())
                .filter(known -> known.toString().equals(modeName))
                .findAny()
                .orElseThrow(
                        () -> new IOException("this Crimp lacks the store's mode " + modeName + "; upgrade Crimp"));
        Chunking chunking = new Chunking(in.count(Chunking.LIMIT), in.count(Chunking.LIMIT), in.count(Chunking.LIMIT));
        in.expectEnd();
        return new StoreConfig(id, mode, chunking);
    }
}
