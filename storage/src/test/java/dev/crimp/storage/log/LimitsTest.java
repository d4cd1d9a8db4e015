package dev.crimp.storage.log;

import static dev.crimp.storage.meta.Rows.bytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crimp.reduction.wire.DamageException;
import dev.crimp.storage.blob.BlobStore;
import dev.crimp.storage.meta.MetaStore;
import java.io.IOException;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class LimitsTest extends FleetTest {
    @Test
    void theLargestEntryReadsBackAndALargerTransactionIsRefused() throws IOException {
        LoggedMetaStore store = fleet.start("a");
        assertThatThrownBy(() -> store.write(noise("a", CommitQueue.LARGEST_TRANSACTION)))
                .hasMessageContaining("at most 28 MiB");
        var _ = store.writeSoon(noise("b", CommitQueue.BATCH_FOOTPRINT - 100));
        store.write(noise("c", CommitQueue.LARGEST_TRANSACTION - 100));
        LoggedMetaStore next = fleet.start("b");
        int size = next.read(rows -> rows.get(bytes("c")).length);
        assertThat(size).isEqualTo(CommitQueue.LARGEST_TRANSACTION - 100);
    }

    @Test
    void aTransactionMayCompleteAHundredThousandParts() throws IOException {
        fleet.start("a").write(rows -> {
            for (int part = 0; part < 100_000; part++) {
                rows.delete(bytes("p" + "0".repeat(43) + (100_000 + part)));
            }
            // Each part's size and checksum.
            return noise("layout", 100_000 * 80).run(rows);
        });
        assertThat(bucket.names("log/")).hasSize(2);
    }

    @Test
    void aDownstreamOfHugeBlobsIsAskedForLittle() throws IOException {
        Bottomless huge = new Bottomless(new AtomicLong());
        new Knock(huge).take();
        assertThat(huge.asked).hasValue(1);
        try (Prefetch fetch = new Prefetch(huge, LongStream.range(0, 99).mapToObj(Long::toString), Runnable::run)) {
            for (int small = 0; small < Bottomless.SMALL_BLOBS; small++) {
                fetch.next();
            }
            assertThatThrownBy(fetch::next).isInstanceOf(DamageException.class);
        }
        assertThat(huge.asked).hasValueLessThan(100 << 20);
    }

    @Test
    void onlyTheNewestCheckpointsAreListed() throws IOException {
        for (int number = 1; number <= 1000; number++) {
            bucket.put(Checkpoints.NAMES.name(number) + "/manifest", new byte[0]);
        }
        assertThat(new Checkpoints(bucket, null, null).list())
                .hasSize(Checkpoints.MOST_LISTED)
                .containsKey(1000L);
    }

    private static MetaStore.Transaction<Void> noise(String key, int size) {
        byte[] value = new byte[size];
        new Random(size).nextBytes(value);
        return rows -> {
            rows.put(bytes(key), value);
            return null;
        };
    }

    /** The blobs numbered below {@link #SMALL_BLOBS} are empty, and all others have no end. */
    private record Bottomless(AtomicLong asked) implements BlobStore {
        static final int SMALL_BLOBS = 8;

        @Override
        public byte[] get(String name, long offset, int length) {
            int size = name.matches("[0-7]") ? 0 : length;
            asked.addAndGet(size);
            return new byte[size];
        }

        @Override
        public void put(String name, byte[] content) {}

        @Override
        public boolean create(String name, byte[] content) {
            return false;
        }

        @Override
        public void list(String prefix, Visitor visitor) {}

        @Override
        public void delete(String name) {}

        @Override
        public void close() {}
    }
}
