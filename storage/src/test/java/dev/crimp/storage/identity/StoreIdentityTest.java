package dev.crimp.storage.identity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crimp.reduction.chunk.Chunking;
import dev.crimp.reduction.seal.BlobKind;
import dev.crimp.reduction.seal.FormatException;
import dev.crimp.reduction.seal.Keyholder;
import dev.crimp.reduction.seal.Sealer;
import dev.crimp.reduction.seal.StoreKeys;
import dev.crimp.reduction.seal.WrongKeyException;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.storage.blob.BlobStore;
import dev.crimp.storage.blob.DownstreamException;
import dev.crimp.storage.blob.DownstreamException.Reason;
import dev.crimp.storage.blob.FaultyBlobStore;
import dev.crimp.storage.blob.FaultyBlobStore.Fault;
import dev.crimp.storage.blob.FaultyBlobStore.Operation;
import dev.crimp.storage.blob.MemoryBlobStore;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoreIdentityTest {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final String KEYS = "keys/0000000000000001";

    private final MemoryBlobStore bucket = new MemoryBlobStore();
    private final Keyholder holder = SealingKeyholder.generate();

    /** A bucket that ignores or refuses the condition of a create. */
    private record Unconditional(MemoryBlobStore bucket, boolean refuses, AtomicBoolean singleWriter)
            implements BlobStore {
        @Override
        public boolean create(String name, byte[] content) throws IOException {
            if (singleWriter.get()) {
                return bucket.create(name, content);
            }
            if (refuses) {
                throw new DownstreamException(Reason.REFUSED, "pass --single-writer", null);
            }
            put(name, content);
            return true;
        }

        @Override
        public void assumeSingleWriter() {
            singleWriter.set(true);
        }

        @Override
        public void put(String name, byte[] content) {
            bucket.put(name, content);
        }

        @Override
        public byte[] get(String name) {
            return bucket.get(name);
        }

        @Override
        public byte[] get(String name, long offset, int length) {
            return bucket.get(name, offset, length);
        }

        @Override
        public void list(String prefix, Visitor visitor) throws IOException {
            bucket.list(prefix, visitor);
        }

        @Override
        public void delete(String name) {
            bucket.delete(name);
        }

        @Override
        public void close() {}
    }

    @Test
    void aStoreOpensAsItWasCreated() throws IOException {
        StoreIdentity created = open(bucket);
        assertThat(created.config().chunking()).isEqualTo(Chunking.DEFAULT);
        assertThat(bucket.names("")).containsExactly("config", KEYS, "probe");
        assertSame(open(bucket), created);
    }

    @Test
    void storesThatShareKeysDoNotOpenEachOthersBlobs() throws IOException {
        byte[] blob = open(bucket).sealer(RANDOM).seal(BlobKind.LOG_ENTRY, "a", new byte[] {7});
        MemoryBlobStore planted = new MemoryBlobStore();
        planted.put(KEYS, bucket.get(KEYS));
        Sealer twin = open(planted).sealer(RANDOM);
        assertThatThrownBy(() -> twin.open(BlobKind.LOG_ENTRY, "a", blob)).isInstanceOf(DamageException.class);
        assertThat(open(bucket).sealer(RANDOM).open(BlobKind.LOG_ENTRY, "a", blob))
                .containsExactly(7);
    }

    @Test
    void theHighestKeyDocumentCounts() throws IOException {
        StoreIdentity created = open(bucket);
        Keyholder heir = SealingKeyholder.generate();
        bucket.put("keys/0000000000000002", heir.lock("keys/0000000000000002", created.keys()));
        assertSame(StoreIdentity.openOrCreate(bucket, heir, false, _ -> {}, RANDOM), created);
        assertRefusedUntouched(WrongKeyException.class, "wrong key");
    }

    @Test
    void aCreationThatCrashedAnywhereIsFinished() throws IOException {
        for (int seed = 0; seed < 90; seed++) {
            MemoryBlobStore place = new MemoryBlobStore();
            FaultyBlobStore link =
                    new FaultyBlobStore(place, new SplittableRandom(seed).nextLong()).crashAfter(seed % 9);
            assertThatThrownBy(() -> open(link), "seed %d", seed).isInstanceOf(DownstreamException.class);
            StoreIdentity finished = open(place);
            link.landLateWrites();
            assertSame(open(place), finished);
        }
    }

    @Test
    void aCreatorThatIsOvertakenAtAnyCallJoinsTheWinner() throws IOException {
        for (int call = 0; call < 8; call++) {
            MemoryBlobStore place = new MemoryBlobStore();
            AtomicInteger countdown = new AtomicInteger(call);
            List<StoreIdentity> winner = new ArrayList<>();
            StoreIdentity overtaken = open(new FaultyBlobStore(place, 0).script((_, _) -> {
                if (countdown.getAndDecrement() == 0) {
                    winner.add(open(place));
                    place.put("log/1", new byte[1]);
                }
                return Fault.NONE;
            }));
            assertSame(overtaken, winner.getFirst());
            assertThat(overtaken.created()).isNotEqualTo(winner.getFirst().created());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"holiday.jpg", "config", "keys/house"})
    void noStoreIsCreatedAmongOtherThings(String name) {
        bucket.put(name, new byte[1]);
        assertRefusedUntouched(IOException.class, "holds " + name);
    }

    @Test
    void aMissingConfigBesideALogIsDamage() throws IOException {
        open(bucket);
        bucket.put("log/1", new byte[1]);
        bucket.delete("config");
        assertRefusedUntouched(DamageException.class, "no config");
    }

    @Test
    void aHalfCreatedStoreIsNotFinishedWithAnotherKey() {
        bucket.put(KEYS, SealingKeyholder.generate().lock(KEYS, StoreKeys.generate(RANDOM)));
        assertRefusedUntouched(WrongKeyException.class, "wrong key");
    }

    @Test
    void aNewerFormatIsRefused() throws IOException {
        open(bucket);
        byte[] config = bucket.get("config");
        config[6]++;
        bucket.put("config", config);
        assertRefusedUntouched(FormatException.TooNew.class, "upgrade");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBucketWithoutCreateIfAbsentNeedsASingleWriter(boolean refuses) throws IOException {
        BlobStore weak = new Unconditional(bucket, refuses, new AtomicBoolean());
        assertThatThrownBy(() -> open(weak)).hasMessageContaining("--single-writer");
        assertThat(bucket.names("keys/")).isEmpty();

        StoreIdentity.openOrCreate(weak, holder, true, _ -> {}, RANDOM);
        assertThat(weak.create("config", new byte[1])).isFalse();
        assertThatThrownBy(() -> open(new Unconditional(bucket, refuses, new AtomicBoolean())))
                .hasMessageContaining("--single-writer");
    }

    private StoreIdentity open(BlobStore blobs) throws IOException {
        return StoreIdentity.openOrCreate(blobs, holder, false, _ -> {}, RANDOM);
    }

    private void assertRefusedUntouched(Class<? extends IOException> type, String message) {
        FaultyBlobStore readOnly = new FaultyBlobStore(bucket, 0).script((operation, _) -> {
            assertThat(operation).isIn(Operation.GET, Operation.LIST);
            return Fault.NONE;
        });
        assertThatThrownBy(() -> open(readOnly)).isInstanceOf(type).hasMessageContaining(message);
    }

    private static void assertSame(StoreIdentity actual, StoreIdentity expected) {
        assertThat(actual.config()).isEqualTo(expected.config());
        assertThat(actual.keys().encode()).isEqualTo(expected.keys().encode());
    }
}
