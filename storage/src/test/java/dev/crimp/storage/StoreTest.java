package dev.crimp.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.crimp.reduction.Samples;
import dev.crimp.reduction.chunk.DomainId;
import dev.crimp.reduction.recipe.Recipe;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.storage.blob.DownstreamException;
import dev.crimp.storage.blob.FaultyBlobStore;
import dev.crimp.storage.blob.FaultyBlobStore.Fault;
import dev.crimp.storage.blob.FaultyBlobStore.Operation;
import dev.crimp.storage.blob.MemoryBlobStore;
import dev.crimp.storage.container.Container;
import dev.crimp.storage.usage.ContentUsage;
import dev.crimp.storage.usage.StoreUsage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class StoreTest {
    private final MemoryBlobStore bucket = new MemoryBlobStore();
    private final byte[] first = Samples.text(1, 6 << 20);
    private final byte[] second = Samples.edited(1, first, 5000);

    @TempDir
    Path data;

    @Test
    void theBucketAloneRestoresContentAndTheIndex() throws IOException {
        long firstCost;
        try (TestStore store = new TestStore(bucket, data.resolve("lost"))) {
            store.put("first", first);
            firstCost = store.containerBytes();
        }
        try (TestStore store = new TestStore(bucket, data.resolve("new"))) {
            store.put("again", first);
            assertThat(store.containerBytes()).isEqualTo(firstCost);
            store.put("second", second);
            assertThat(store.containerBytes() - firstCost).isLessThan(firstCost / 20);
            assertThat(store.get("first")).isEqualTo(first);
            assertThat(store.get("second")).isEqualTo(second);
        }
    }

    @Test
    void readsDoNotWaitForTheIndex() throws IOException {
        try (TestStore store = new TestStore(bucket, data.resolve("lost"))) {
            store.put("first", first);
        }
        Thread reader = Thread.currentThread();
        CountDownLatch never = new CountDownLatch(1);
        AtomicBoolean planned = new AtomicBoolean();
        FaultyBlobStore connection = new FaultyBlobStore(bucket, 0).script((_, name) -> {
            if (name.startsWith(Container.PREFIX)) {
                planned.compareAndSet(false, Thread.currentThread().equals(reader));
                if (!planned.get()) {
                    never.await();
                }
            }
            return Fault.NONE;
        });
        try (TestStore store = new TestStore(connection, data.resolve("new"))) {
            assertThat(store.get("first")).isEqualTo(first);
        }
    }

    @Test
    void anIndexThatOutlivedARollbackRevivesNothing() throws IOException {
        new TestStore(bucket, data).close();
        MemoryBlobStore rolledBack = bucket.copy();
        try (TestStore store = new TestStore(bucket, data)) {
            store.put("first", first);
        }
        MoreFiles.deleteRecursively(data.resolve("meta"), RecursiveDeleteOption.ALLOW_INSECURE);
        try (TestStore store = new TestStore(rolledBack, data)) {
            store.put("other", Samples.text(2, 1 << 20));
            store.put("first", first);
        }
        try (TestStore store = new TestStore(rolledBack, data.resolve("new"))) {
            assertThat(store.get("first")).isEqualTo(first);
        }
    }

    @Test
    void domainsShareNeitherChunksNorBases() throws IOException {
        try (TestStore store = new TestStore(bucket, data)) {
            Recipe recipe = store.put("mine", first);
            store.commit("theirs", store.begin(new DomainId(2), first));

            ContentUsage usage = store.store.usage().content();
            assertThat(usage.uniqueBytes()).isEqualTo(2L * first.length);
            assertThat(usage.deltaBytes()).isEqualTo(2L * first.length);
            store.keep("stolen", new Recipe(new DomainId(2), recipe.size(), recipe.root(), recipe.fingerprint()));
            assertThatThrownBy(() -> store.get("stolen")).isInstanceOf(DamageException.class);
        }
    }

    @Test
    void aRecipeWhoseChunksAreNotInTheStoreIsNotRetained() throws IOException {
        try (TestStore store = new TestStore(bucket, data)) {
            Recipe recipe = store.put("first", first);
            Recipe dangling =
                    new Recipe(recipe.domain(), recipe.size(), recipe.root().plus(1), recipe.fingerprint());

            assertThatThrownBy(() -> store.keep("dangling", dangling)).isInstanceOf(DamageException.class);
            assertThat(store.get("dangling")).isNull();
        }
    }

    @Test
    void usageCountsEveryByteDownstream() throws IOException {
        try (TestStore store = new TestStore(bucket, data)) {
            store.put("first", first);
            store.put("second", second);

            StoreUsage usage = store.store.usage();

            assertThat(usage.storedBytes())
                    .isEqualTo(bucket.names("").stream()
                            .mapToLong(name -> bucket.get(name).length)
                            .sum());
            assertThat(usage.content().uniqueBytes())
                    .isBetween((long) first.length, (long) first.length + second.length);
            assertThat(usage.content().deltaBytes()).isBetween((long) first.length, first.length + second.length / 20L);
            assertThat(usage.content().compressedBytes()).isLessThan(first.length / 2);
        }
    }

    @Test
    void aColdReadFetchesManyFramesWithEachRequest() throws IOException {
        byte[] content = Samples.text(1, 24 << 20);
        try (TestStore store = new TestStore(bucket, data)) {
            store.put("large", content);
        }
        try (TestStore store = new TestStore(bucket, data)) {
            AtomicInteger requests = new AtomicInteger();
            store.connection.script((operation, name) -> {
                requests.addAndGet(operation == Operation.GET && name.startsWith(Container.PREFIX) ? 1 : 0);
                return Fault.NONE;
            });
            assertThat(store.get("large")).isEqualTo(content);
            int containers = bucket.names(Container.PREFIX).size();
            assertThat(requests).hasValueBetween(containers, containers + 8);
        }
    }

    @Test
    void aFailedFetchIsAnErrorOnceAndIsNotRemembered() throws IOException {
        try (TestStore store = new TestStore(bucket, data)) {
            store.put("first", first);
        }
        try (TestStore store = new TestStore(bucket, data)) {
            store.connection.goDown(DownstreamException.Reason.UNAVAILABLE);
            assertThatThrownBy(() -> store.get("first")).isInstanceOf(DownstreamException.class);
            store.connection.heal();
            assertThat(store.get("first")).isEqualTo(first);
        }
    }

    @Test
    void sendingLostContentAgainMakesItReadableEvenAfterARestart() throws IOException {
        List<String> lost;
        try (TestStore store = new TestStore(bucket, data)) {
            store.put("first", Arrays.copyOf(first, 2 << 20));
            lost = bucket.names(Container.PREFIX);
            store.put("second", second);
        }
        lost.forEach(bucket::delete);
        try (TestStore store = new TestStore(bucket, data)) {
            assertThatThrownBy(() -> store.get("second")).isInstanceOf(DamageException.class);
        }
        try (TestStore store = new TestStore(bucket, data)) {
            store.put("second", second);
        }
        try (TestStore store = new TestStore(bucket, data)) {
            assertThat(store.get("second")).isEqualTo(second);
        }
    }

    @Test
    void anErrorInsideAContainersWriteFailsItsUploadAndNoLaterOne() throws IOException {
        try (TestStore store = new TestStore(bucket, data)) {
            store.connection.script((operation, _) -> {
                if (operation == Operation.PUT) {
                    throw new OutOfMemoryError("direct buffers");
                }
                return Fault.NONE;
            });
            assertThatThrownBy(() -> store.put("first", first)).isInstanceOf(OutOfMemoryError.class);
            store.connection.heal();
            store.put("first", first);
            assertThat(store.get("first")).isEqualTo(first);
        }
    }

    @Test
    void aNewVersionIsStoredWholeWhereItsBasesAreDamaged() throws IOException {
        byte[] changedThroughout = Samples.edited(1, first, 500);
        try (TestStore store = new TestStore(bucket, data)) {
            store.put("first", first);
        }
        bucket.names(Container.PREFIX).forEach(bucket::corrupt);
        try (TestStore store = new TestStore(bucket, data)) {
            assertThatThrownBy(() -> store.get("first")).isInstanceOf(DamageException.class);
            store.put("second", changedThroughout);
            assertThat(store.get("second")).isEqualTo(changedThroughout);
        }
    }
}
