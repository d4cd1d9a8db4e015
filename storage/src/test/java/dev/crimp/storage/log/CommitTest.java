package dev.crimp.storage.log;

import static dev.crimp.storage.log.Fleet.write;
import static dev.crimp.storage.meta.Rows.bytes;
import static dev.crimp.storage.meta.Rows.get;
import static dev.crimp.storage.meta.Rows.put;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crimp.storage.blob.DownstreamException;
import dev.crimp.storage.blob.DownstreamException.Reason;
import dev.crimp.storage.blob.FaultyBlobStore;
import dev.crimp.storage.blob.FaultyBlobStore.Fault;
import dev.crimp.storage.blob.FaultyBlobStore.Operation;
import dev.crimp.storage.meta.Rows;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CommitTest extends FleetTest {
    private final CountDownLatch sending = new CountDownLatch(1);
    private final CountDownLatch release = new CountDownLatch(1);
    private FaultyBlobStore link;
    private LoggedMetaStore store;

    @BeforeEach
    void start() throws IOException {
        link = fleet.link();
        store = fleet.start("a", link);
    }

    @AfterEach
    void releaseEntries() {
        release.countDown();
    }

    @Test
    void aPendingWriteShowsToTransactionsButToNoClient() throws Exception {
        Future<?> first = holdEntryOf("a");
        CountDownLatch ran = new CountDownLatch(2);
        Future<String> reader = fleet.threads.submit(() -> store.write(writer -> {
            ran.countDown();
            return get("a").run(writer);
        }));
        Future<?> refused = fleet.threads.submit(() -> store.write(_ -> {
            ran.countDown();
            throw new IOException("a exists");
        }));
        ran.await();
        assertThatThrownBy(() -> reader.get(100, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
        assertThat(first).isNotDone();
        assertThat(refused).isNotDone();
        assertThat(store.read(Rows::all)).isEmpty();

        release.countDown();
        assertThat(reader.get()).isEqualTo("1");
        assertThatThrownBy(refused::get).hasMessageContaining("a exists");
    }

    @Test
    void writersThatWaitShareOneEntry() throws Exception {
        var _ = holdEntryOf("a");
        CountDownLatch ran = new CountDownLatch(20);
        for (int i = 0; i < 20; i++) {
            var _ = fleet.threads.submit(() -> store.write(writer -> {
                writer.add(bytes("n"), 1);
                ran.countDown();
                return null;
            }));
        }
        ran.await();
        release.countDown();
        long total = store.write(writer -> writer.counter(bytes("n")));
        assertThat(total).isEqualTo(20);
        assertThat(bucket.names("log/")).hasSize(3);
    }

    @Test
    void writersWaitRatherThanPileUp() throws Exception {
        var _ = holdEntryOf("a");
        var _ = store.writeSoon(put("b", "x".repeat(CommitQueue.BATCH_FOOTPRINT)));
        Future<?> next =
                fleet.threads.submit(() -> store.writeSoon(put("c", "")).isDone());
        assertThatThrownBy(() -> next.get(100, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
        release.countDown();
        next.get();
    }

    @ParameterizedTest
    @EnumSource(names = {"BEFORE", "AFTER", "LATE"})
    void anEntryOfUnknownFateIsSentAgainAndRecognised(Fault fault) throws IOException {
        AtomicInteger attempts = new AtomicInteger();
        link.script((operation, _) -> {
            if (operation != Operation.CREATE) {
                return Fault.NONE;
            }
            link.landLateWrites();
            return attempts.getAndIncrement() == 0 ? fault : Fault.NONE;
        });
        write(store, "a", "b");
        assertThat(bucket.names("log/")).hasSize(3);
        assertThat(fleet.recovered()).containsOnlyKeys("a", "b");
    }

    @Test
    void anOutageRefusesWritesUnrunAndEndsByItself() throws IOException {
        write(store, "before");
        link.goDown(Reason.FULL);
        assertThatThrownBy(() -> write(store, "ambiguous"))
                .isInstanceOfSatisfying(
                        DownstreamException.class, e -> assertThat(e.reason()).isEqualTo(Reason.FULL));
        assertThatThrownBy(() -> write(store, "refused")).isInstanceOf(DownstreamException.class);
        CompletableFuture<?> soon = store.writeSoon(put("soon", ""));
        assertThat(store.read(Rows::all)).containsOnlyKeys("before");

        link.heal();
        soon.join();
        write(store, "after");
        assertThat(fleet.recovered()).containsOnlyKeys("before", "ambiguous", "soon", "after");
    }

    @Test
    void aDownstreamThatHangsIsAnOutageToo() throws Exception {
        fleet.patience = Duration.ofMillis(50);
        store = fleet.start("b", link);
        assertThatThrownBy(holdEntryOf("a")::get).hasCauseInstanceOf(DownstreamException.class);
        release.countDown();
        store.writeSoon(put("b", "")).join();
        assertThat(store.write(Rows::all)).containsOnlyKeys("a", "b");
    }

    @Test
    void closingDuringAnOutageFailsWhatIsPending() throws IOException {
        link.goDown(Reason.UNAVAILABLE);
        CompletableFuture<?> soon = store.writeSoon(put("a", ""));
        store.close();
        assertThat(soon).isCompletedExceptionally();
    }

    /** Starts a write, and holds it and all later entries on their way to the bucket. */
    private Future<?> holdEntryOf(String key) throws InterruptedException {
        link.script((operation, _) -> {
            if (operation == Operation.CREATE) {
                sending.countDown();
                release.await();
            }
            return Fault.NONE;
        });
        Future<?> write = fleet.threads.submit(() -> store.write(put(key, "1")));
        sending.await();
        return write;
    }
}
