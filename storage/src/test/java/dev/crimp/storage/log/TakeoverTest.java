package dev.crimp.storage.log;

import static dev.crimp.storage.log.Fleet.await;
import static dev.crimp.storage.log.Fleet.checkpointAfterEach;
import static dev.crimp.storage.log.Fleet.write;
import static dev.crimp.storage.meta.Rows.get;
import static dev.crimp.storage.meta.Rows.put;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crimp.storage.blob.FaultyBlobStore;
import dev.crimp.storage.blob.FaultyBlobStore.Fault;
import dev.crimp.storage.blob.FaultyBlobStore.Operation;
import dev.crimp.storage.meta.FencedException;
import dev.crimp.storage.meta.Rows;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class TakeoverTest extends FleetTest {
    private interface Meanwhile {
        void run() throws IOException;
    }

    @Test
    void anIdleGatewayNoticesItsSuccessorAndStopsReading() throws IOException {
        LoggedMetaStore old = fleet.start("old");
        write(old, "a");
        LoggedMetaStore successor = fleet.start("new");
        old.fenced().join();
        assertThatThrownBy(() -> old.read(Rows::all)).isInstanceOf(FencedException.class);
        assertThatThrownBy(() -> write(old, "b")).isInstanceOf(FencedException.class);
        assertThat(successor.read(Rows::all)).containsOnlyKeys("a");
    }

    @Test
    void aPausedGatewayCollidesWithTheTakeoverLongAfterTruncation() throws IOException {
        FaultyBlobStore link = fleet.link();
        LoggedMetaStore old = fleet.start("old", link);
        write(old, "a");
        AtomicBoolean paused = new AtomicBoolean(true);
        link.script((operation, _) -> {
            if (operation == Operation.CREATE) {
                paused.set(false);
            }
            return paused.get() ? Fault.BEFORE : Fault.NONE;
        });
        try (LoggedMetaStore second = fleet.start("second")) {
            checkpointAfterEach(second, "b", "c");
        }
        // The third knows of the second's takeover only from a checkpoint.
        checkpointAfterEach(fleet.start("third"), "d", "e");
        assertThat(bucket.names("log/")).containsExactly(entry(1), entry(3), entry(6), entry(7), entry(8));

        assertThatThrownBy(() -> write(old, "lost")).isInstanceOf(FencedException.class);
        assertThat(fleet.recovered()).containsOnlyKeys("a", "b", "c", "d", "e");
    }

    @Test
    void aTakeoverInsideTheTruncatedPartStartsOver() throws IOException {
        LoggedMetaStore old = fleet.start("old");
        write(old, "a");
        LoggedMetaStore successor = fleet.start(
                "new", pausedOnce(Operation.CREATE, entry(3), () -> checkpointAfterEach(old, "b", "c", "d")));
        write(successor, "e");
        assertThat(successor.read(Rows::all)).containsOnlyKeys("a", "b", "c", "d", "e");
        assertThat(fleet.recovered()).containsOnlyKeys("a", "b", "c", "d", "e");
    }

    @Test
    void truncationUnderAStartingGatewayIsNoDamage() throws IOException {
        LoggedMetaStore old = fleet.start("old");
        write(old, "a", "b");
        LoggedMetaStore successor =
                fleet.start("new", pausedOnce(Operation.GET, entry(1), () -> checkpointAfterEach(old, "c", "d")));
        assertThat(successor.read(Rows::all)).containsOnlyKeys("a", "b", "c", "d");
    }

    @Test
    void aTakeoverSucceedsAgainstAWriterThatWinsEveryRace() throws Exception {
        fleet.poll = Duration.ofMillis(50);
        LoggedMetaStore busy = fleet.start("old");
        AtomicLong acknowledged = new AtomicLong();
        Future<?> writer = fleet.threads.submit(() -> {
            while (true) {
                busy.write(put("n", Long.toString(acknowledged.get() + 1)));
                acknowledged.incrementAndGet();
                Thread.sleep(1);
            }
        });
        // Each attempt waits until the writer has had time to take its number.
        FaultyBlobStore slow = fleet.link().script((operation, name) -> {
            for (int waited = 0; operation == Operation.CREATE && bucket.get(name) == null && waited < 60; waited++) {
                Thread.sleep(1);
            }
            return Fault.NONE;
        });
        await(() -> acknowledged.get() > 0);
        LoggedMetaStore successor = fleet.start("new", slow);
        assertThatThrownBy(writer::get).hasCauseInstanceOf(FencedException.class);
        assertThat(Long.parseLong(successor.read(get("n")))).isBetween(acknowledged.get(), acknowledged.get() + 1);
        assertThat(bucket.names("knock")).isEmpty();
    }

    @Test
    void aKnockThatNoTakeoverFollowsOnlyDelays() throws Exception {
        LoggedMetaStore store = fleet.start("a");
        new Knock(bucket).leave();
        await(() -> {
            write(store, "a");
            return bucket.names("knock").isEmpty();
        });
        write(store, "b", "c");
        assertThat(fleet.recovered()).containsOnlyKeys("a", "b", "c");
    }

    @Test
    void whatWaitsForTheFencingMayCloseTheStore() throws IOException {
        LoggedMetaStore old = fleet.start("old");
        CompletableFuture<?> closed =
                old.fenced().thenRun(() -> assertThatCode(old::close).doesNotThrowAnyException());
        fleet.start("new");
        assertThat(closed).succeedsWithin(Duration.ofSeconds(20));
    }

    /** A link on which the world moves on just before one call. */
    private FaultyBlobStore pausedOnce(Operation at, String blob, Meanwhile meanwhile) {
        AtomicBoolean done = new AtomicBoolean();
        return fleet.link().script((operation, name) -> {
            if (operation == at && name.equals(blob) && !done.getAndSet(true)) {
                meanwhile.run();
            }
            return Fault.NONE;
        });
    }
}
