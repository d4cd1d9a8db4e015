package dev.crimp.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Bytes;
import dev.crimp.reduction.Samples;
import dev.crimp.reduction.chunk.DomainId;
import dev.crimp.reduction.recipe.Recipe;
import dev.crimp.storage.blob.DownstreamException;
import dev.crimp.storage.blob.FaultyBlobStore.Fault;
import dev.crimp.storage.blob.FaultyBlobStore.Operation;
import dev.crimp.storage.blob.MemoryBlobStore;
import dev.crimp.storage.container.Container;
import dev.crimp.storage.content.Upload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Uploads that depend on each other's chunks before those are durable. */
@Timeout(120)
class UploadsInFlightTest {
    private final MemoryBlobStore bucket = new MemoryBlobStore();
    private final byte[] content = Samples.random(1, 1 << 20);
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final CountDownLatch held = new CountDownLatch(1);
    private final CompletableFuture<Fault> release = new CompletableFuture<>();
    private final Semaphore laterContainers = new Semaphore(0);
    private TestStore store;

    @TempDir
    Path data;

    @BeforeEach
    void holdTheFirstContainer() throws IOException {
        store = new TestStore(bucket, data.resolve("first"));
        AtomicBoolean first = new AtomicBoolean(true);
        store.connection.script((operation, name) -> {
            if (operation != Operation.PUT || !name.startsWith(Container.PREFIX)) {
                return Fault.NONE;
            }
            if (!first.getAndSet(false)) {
                laterContainers.release();
                return Fault.NONE;
            }
            held.countDown();
            return release.join();
        });
    }

    @AfterEach
    void close() throws IOException {
        release.complete(Fault.NONE);
        store.close();
        threads.close();
    }

    @Test
    void deltasOnAContainerThatFailsAreNotAcknowledged() throws Exception {
        Future<Recipe> base = putAndHold();
        byte[] next = Samples.edited(1, content, 5000);
        Future<Recipe> dependent = threads.submit(() -> store.put("dependent", next));
        laterContainers.acquire();
        assertThatThrownBy(() -> dependent.get(300, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);

        release.complete(Fault.BEFORE);

        assertThatThrownBy(base::get).hasCauseInstanceOf(DownstreamException.class);
        assertThatThrownBy(dependent::get).hasCauseInstanceOf(DownstreamException.class);
        store.put("dependent", next);
        assertSurvives("dependent", next);
    }

    @Test
    void anUploadThatOutlivesTheContainerOfItsDuplicatesFails() throws Exception {
        Future<Recipe> base = putAndHold();
        Upload duplicate = store.begin(TestStore.DOMAIN, Bytes.concat(content, content, content, content));

        release.complete(Fault.BEFORE);

        assertThatThrownBy(base::get).hasCauseInstanceOf(DownstreamException.class);
        assertThatThrownBy(() -> store.commit("duplicate", duplicate)).isInstanceOf(IOException.class);
        assertThat(store.get("duplicate")).isNull();
    }

    @Test
    void aCopyOfContentInFlightIsStoredOnceAndWaitsForIt() throws Exception {
        Future<Recipe> base = putAndHold();
        Future<Recipe> copy = threads.submit(() -> store.put("copy", content));
        assertThatThrownBy(() -> copy.get(300, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);

        release.complete(Fault.NONE);

        assertThat(copy.get()).isEqualTo(base.get());
        assertThat(bucket.names(Container.PREFIX)).hasSize(1);
        assertSurvives("copy", content);
    }

    @Test
    void chunksOfAnAbandonedUploadLastForThoseWhoShareThem() throws IOException {
        release.complete(Fault.NONE);
        store.begin(TestStore.DOMAIN, Bytes.concat(content, new byte[4 << 20])).close();
        store.put("kept", content);

        assertThat(store.containerBytes()).isLessThan(content.length * 11L / 10);
        assertSurvives("kept", content);
    }

    @Test
    void aWriterWaitsWhileTheDownstreamDoesAndThenGoesOn() throws Exception {
        AtomicInteger mebibytesTaken = new AtomicInteger();
        Future<Recipe> large = threads.submit(() -> {
            Upload upload = store.begin(TestStore.DOMAIN, new byte[0]);
            for (int i = 0; i < 40; i++) {
                upload.write(Samples.random(i, 1 << 20), 0, 1 << 20);
                mebibytesTaken.incrementAndGet();
            }
            return store.commit("large", upload);
        });
        held.await();
        assertThatThrownBy(() -> large.get(2, TimeUnit.SECONDS)).isInstanceOf(TimeoutException.class);
        assertThat(mebibytesTaken).hasValueLessThan(16);

        release.complete(Fault.NONE);

        assertThat(large.get().size()).isEqualTo(40 << 20);
    }

    @Test
    void idleUploadsOfManyDomainsDoNotStarveAnother() throws IOException {
        release.complete(Fault.NONE);
        for (int domain = 2; domain < 20; domain++) {
            store.begin(new DomainId(domain), Samples.random(domain, 3 << 20));
        }
        store.put("last", content);
        assertSurvives("last", content);
    }

    private Future<Recipe> putAndHold() throws InterruptedException {
        Future<Recipe> put = threads.submit(() -> store.put("base", content));
        held.await();
        return put;
    }

    private void assertSurvives(String name, byte[] expected) throws IOException {
        store.connection.crash();
        try (TestStore next = new TestStore(bucket, data.resolve("next"))) {
            assertThat(next.get(name)).isEqualTo(expected);
        }
    }
}
