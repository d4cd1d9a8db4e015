package dev.crimp.storage.log;

import static dev.crimp.storage.log.Fleet.await;
import static dev.crimp.storage.log.Fleet.checkpointAfterEach;
import static dev.crimp.storage.log.Fleet.write;
import static dev.crimp.storage.meta.Rows.bytes;
import static dev.crimp.storage.meta.Rows.put;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crimp.reduction.wire.DamageException;
import dev.crimp.storage.blob.DownstreamException;
import dev.crimp.storage.blob.FaultyBlobStore;
import dev.crimp.storage.blob.FaultyBlobStore.Fault;
import dev.crimp.storage.blob.FaultyBlobStore.Operation;
import dev.crimp.storage.blob.MemoryBlobStore;
import dev.crimp.storage.meta.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecoveryTest extends FleetTest {
    /** Entry 1 is the takeover; a, b and c are entries 2 to 4. */
    @BeforeEach
    void writeThreeEntries() throws IOException {
        try (LoggedMetaStore store = fleet.start("a")) {
            write(store, "a", "b", "c");
        }
    }

    @Test
    void aHoleIsDamageAndNothingIsWritten() {
        bucket.delete(entry(3));
        List<String> before = bucket.names("");
        assertThatThrownBy(() -> fleet.start("b"))
                .isInstanceOf(DamageException.class)
                .hasMessageContaining(entry(3) + " is missing");
        assertThat(bucket.names("")).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 4})
    void aBadEntryIsDamageEvenAtTheEnd(int number) {
        bucket.corrupt(entry(number));
        assertThatThrownBy(fleet::recovered).isInstanceOf(DamageException.class).hasMessageContaining(entry(number));
    }

    @Test
    void anEntryFromAnotherHistoryIsDamage() throws IOException {
        MemoryBlobStore fork = bucket.copy();
        write(fleet.start("fork", fork), "forked");
        fleet.start("a").close();
        bucket.put(entry(6), fork.get(entry(6)));
        assertThatThrownBy(fleet::recovered)
                .isInstanceOf(DamageException.class)
                .hasMessageContaining("does not follow");
    }

    @Test
    void anIntactFolderIsReused() throws IOException {
        FaultyBlobStore link = fleet.link().script((_, name) -> name.equals(entry(2)) ? Fault.BEFORE : Fault.NONE);
        assertThat(fleet.start("a", link).read(Rows::all)).containsOnlyKeys("a", "b", "c");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void noStartSucceedsUntilACheckpointMakesUpForDamageInTheLog(boolean atTheHead) throws IOException {
        if (atTheHead) {
            bucket.corrupt(entry(4));
        } else {
            bucket.delete(entry(3));
        }
        FaultyBlobStore link = fleet.link().script((_, name) -> name.endsWith("manifest") ? Fault.BEFORE : Fault.NONE);
        assertThatThrownBy(() -> fleet.start("a", link)).isInstanceOf(DownstreamException.class);
        fleet.start("a").close();
        assertThat(fleet.recovered()).containsOnlyKeys("a", "b", "c");

        fleet.start("a");
        assertThat(bucket.names(Checkpoints.NAMES.name(7))).isEmpty();
    }

    @Test
    void aRepairThatDoesNotReadBackFailsTheStart() {
        bucket.delete(entry(3));
        FaultyBlobStore link = fleet.link().script((operation, name) -> {
            if (operation == Operation.PUT && name.endsWith("manifest")) {
                bucket.corrupt(name.replace("manifest", "part-0"));
            }
            return Fault.NONE;
        });
        assertThatThrownBy(() -> fleet.start("a", link)).isInstanceOf(DamageException.class);
    }

    @Test
    void aPlantedCheckpointNeitherHidesARollbackNorCostsTheState() throws IOException {
        MemoryBlobStore older = bucket.copy();
        older.delete(entry(4));
        String planted = Checkpoints.NAMES.name(9_000_000_000_000_000L) + "/manifest";
        older.put(planted, new byte[0]);
        assertThatThrownBy(() -> fleet.start("a", older)).hasMessageContaining(planted);
        older.delete(planted);
        assertThatThrownBy(() -> fleet.start("a", older)).hasMessageContaining("rolled back");

        bucket.delete(entry(2));
        assertThat(fleet.start("a").read(Rows::all)).containsOnlyKeys("a", "b", "c");
    }

    @Test
    void aRollbackIsRefusedAfterARebuildThatBrokeOff() throws IOException {
        MemoryBlobStore older = bucket.copy();
        older.delete(entry(4));
        checkpointAfterEach(fleet.start("b"), "d");
        AtomicInteger reads = new AtomicInteger();
        FaultyBlobStore link = fleet.link()
                .script((_, name) ->
                        name.endsWith("part-0") && reads.getAndIncrement() > 0 ? Fault.BEFORE : Fault.NONE);
        assertThatThrownBy(() -> fleet.start("a", link)).isInstanceOf(DownstreamException.class);
        assertThatThrownBy(() -> fleet.start("a", older)).hasMessageContaining("rolled back");
        assertThat(fleet.start("a").read(Rows::all)).containsOnlyKeys("a", "b", "c", "d");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSingleWriterSurvivesALateWriteOverItsTakeover(boolean writesAfterIt) throws IOException {
        MemoryBlobStore underWay = bucket.copy();
        fleet.start("killed", underWay).close();
        fleet.singleWriter = true;
        try (LoggedMetaStore store = fleet.start("b")) {
            if (writesAfterIt) {
                write(store, "d");
            }
        }
        bucket.put(entry(5), underWay.get(entry(5)));
        String[] keys = writesAfterIt ? new String[] {"a", "b", "c", "d"} : new String[] {"a", "b", "c"};
        assertThat(fleet.recovered()).containsOnlyKeys(keys);
        for (String folder : List.of("a", "b")) {
            assertThat(fleet.start(folder, bucket.copy()).read(Rows::all)).containsOnlyKeys(keys);
        }
    }

    @Test
    void theCheckpointsOfStartsDoNotPileUp() throws Exception {
        fleet.singleWriter = true;
        fleet.start("a").close();
        fleet.start("a").close();
        fleet.start("a");
        await(() -> bucket.names(Checkpoints.NAMES.name(5)).isEmpty());
    }

    @Test
    void aFolderBehindTheTruncationIsRebuiltWithoutItsOldRows() throws IOException {
        try (LoggedMetaStore store = fleet.start("b")) {
            store.write(writer -> {
                writer.delete(bytes("a"));
                return null;
            });
            checkpointAfterEach(store, "d", "e");
        }
        assertThat(fleet.start("a").read(Rows::all)).containsOnlyKeys("b", "c", "d", "e");
    }

    @Test
    void aFolderBehindAHoleTakesTheCheckpointPastIt() throws IOException {
        try (LoggedMetaStore store = fleet.start("a")) {
            store.checkpoint();
        }
        try (LoggedMetaStore store = fleet.start("b")) {
            checkpointAfterEach(store, "d");
        }
        bucket.delete(entry(6));
        assertThat(fleet.start("a").read(Rows::all)).containsOnlyKeys("a", "b", "c", "d");
    }

    @Test
    void aHalfRestoredFolderIsRebuilt() throws IOException {
        try (LoggedMetaStore store = fleet.start("a")) {
            store.write(put("d", "x".repeat(3 << 20)));
            checkpointAfterEach(store, "e");
        }
        FaultyBlobStore link = fleet.link().script((_, name) -> name.endsWith("part-1") ? Fault.BEFORE : Fault.NONE);
        assertThatThrownBy(() -> fleet.start("b", link)).isInstanceOf(DownstreamException.class);
        assertThat(fleet.start("b").read(Rows::all).keySet()).containsExactly("a", "b", "c", "d", "e");
    }

    @Test
    void aCorruptFolderIsRebuilt() throws IOException {
        Files.writeString(fleet.folder("a").resolve("CURRENT"), "garbage");
        assertThat(fleet.start("a").read(Rows::all)).containsOnlyKeys("a", "b", "c");
    }

    @Test
    void aFolderOfAnotherStoreIsRefused() {
        fleet.storeId = new UUID(3, 4);
        MemoryBlobStore other = new MemoryBlobStore();
        assertThatThrownBy(() -> fleet.start("a", other)).hasMessageContainingAll("another store", "delete");
        assertThat(other.names("")).isEmpty();
    }

    @Test
    void aRollbackIsRefusedAlsoAfterTheLogHasGrownBack() throws IOException {
        bucket.delete(entry(4));
        assertThatThrownBy(() -> fleet.start("a"))
                .hasMessageContainingAll("rolled back", "delete " + fleet.folder("a"));
        write(fleet.start("b"), "d");
        assertThatThrownBy(() -> fleet.start("a")).hasMessageContaining("rolled back");
    }
}
