package dev.crimp.storage.log;

import static dev.crimp.storage.log.Fleet.await;
import static dev.crimp.storage.log.Fleet.checkpointAfterEach;
import static dev.crimp.storage.log.Fleet.write;
import static dev.crimp.storage.meta.Rows.put;
import static dev.crimp.storage.meta.Rows.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crimp.reduction.wire.DamageException;
import dev.crimp.storage.blob.DownstreamException;
import dev.crimp.storage.blob.FaultyBlobStore;
import dev.crimp.storage.blob.FaultyBlobStore.Fault;
import dev.crimp.storage.blob.FaultyBlobStore.Operation;
import dev.crimp.storage.meta.Rows;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CheckpointTest extends FleetTest {
    @Test
    void aLargeStateComesBackFromBoundedParts() throws IOException {
        LoggedMetaStore store = fleet.start("a");
        Random random = new Random(1);
        for (int row = 0; row < 70; row++) {
            byte[] value = new byte[100_000];
            random.nextBytes(value);
            var _ = store.writeSoon(put("row" + row, text(value)));
        }
        checkpointAfterEach(store, "a", "b");

        assertThat(bucket.names("log/")).hasSize(3);
        assertThat(bucket.names("checkpoint/")).allMatch(name -> bucket.get(name).length < 3 << 20);
        assertThat(fleet.recovered().equals(store.read(Rows::all))).isTrue();
    }

    @Test
    void entriesCountTowardsACheckpointAcrossRestarts() throws Exception {
        fleet.checkpointWeight = 10 * Checkpointer.ENTRY_WEIGHT;
        try (LoggedMetaStore store = fleet.start("a")) {
            write(store, "a", "b", "c", "d", "e", "f");
        }
        assertThat(manifests()).isEmpty();
        write(fleet.start("a"), "g", "h");
        await(() -> manifests().size() == 1);
    }

    @Test
    void halfACheckpointCountsForNothingAndIsRemoved() throws IOException {
        FaultyBlobStore link = fleet.link();
        LoggedMetaStore store = fleet.start("a", link);
        checkpointAfterEach(store, "a");
        link.script((_, name) -> name.endsWith("manifest") ? Fault.BEFORE : Fault.NONE);
        assertThatThrownBy(() -> checkpointAfterEach(store, "b")).isInstanceOf(DownstreamException.class);
        assertThat(bucket.names(Checkpoints.NAMES.name(3))).hasSize(1);
        assertThat(fleet.recovered()).containsOnlyKeys("a", "b");

        link.heal();
        checkpointAfterEach(store, "c");
        assertThat(bucket.names(Checkpoints.NAMES.name(3))).isEmpty();
        assertThat(manifests()).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 4})
    void nothingIsDeletedUnlessBothCheckpointsThatStayReadBack(int damaged) throws IOException {
        FaultyBlobStore link = fleet.link();
        LoggedMetaStore store = fleet.start("a", link);
        checkpointAfterEach(store, "a", "b");
        List<String> before = bucket.names("");
        link.script((operation, name) -> {
            if (operation == Operation.PUT && name.endsWith("manifest")) {
                bucket.corrupt(Checkpoints.NAMES.name(damaged) + "/part-0");
            }
            return Fault.NONE;
        });
        assertThatThrownBy(() -> checkpointAfterEach(store, "c")).isInstanceOf(DamageException.class);
        assertThat(bucket.names("")).containsAll(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"manifest", "part-0"})
    void oneDamagedCheckpointIsSurvivedAndMadeUpFor(String blob) throws Exception {
        try (LoggedMetaStore store = fleet.start("a")) {
            checkpointAfterEach(store, "a", "b", "c");
        }
        bucket.corrupt(Checkpoints.NAMES.name(4) + "/" + blob);
        assertThat(fleet.start("b").read(Rows::all)).containsOnlyKeys("a", "b", "c");
        await(() -> manifests().contains(Checkpoints.NAMES.name(5) + "/manifest"));
    }

    @Test
    void twoDamagedCheckpointsAreNamed() throws IOException {
        try (LoggedMetaStore store = fleet.start("a")) {
            checkpointAfterEach(store, "a", "b", "c");
        }
        manifests().forEach(bucket::corrupt);
        assertThatThrownBy(fleet::recovered)
                .isInstanceOf(DamageException.class)
                .hasMessageContainingAll(manifests().toArray(String[]::new));
    }

    private List<String> manifests() {
        return bucket.names("checkpoint/").stream()
                .filter(name -> name.endsWith("manifest"))
                .toList();
    }
}
