package dev.crimp.storage.blob;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crimp.reduction.wire.DamageException;
import dev.crimp.storage.blob.BlobStore.Listed;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What every {@link BlobStore} must do. */
public abstract class BlobStoreContract {
    protected BlobStore blobs;

    /** A store with nothing in it. */
    protected abstract BlobStore newStore() throws Exception;

    @BeforeEach
    protected void openStore() throws Exception {
        blobs = newStore();
    }

    @AfterEach
    protected void closeStore() throws IOException {
        blobs.close();
    }

    @Test
    protected void returnsWhatWasPutWhateverItsSize() throws IOException {
        for (int size : new int[] {0, 1, 256 << 10, (16 << 20) + 1}) {
            byte[] content = content(size);
            blobs.put("data/" + size, content);
            assertThat(Arrays.mismatch(blobs.get("data/" + size), content)).isEqualTo(-1);
        }
    }

    @Test
    protected void aBlobPastTheLimitIsNotReadWhole() throws IOException {
        blobs.put("a", new byte[BlobStore.LARGEST_WHOLE + 1]);
        // Through a wrapper, since the store on the heap waives the limit.
        assertThatThrownBy(() -> new FaultyBlobStore(blobs, 0).get("a")).isInstanceOf(DamageException.class);
    }

    @Test
    protected void putCanBeRepeated() throws IOException {
        blobs.put("a", content(10));
        blobs.put("a", content(10));
        assertThat(list("")).containsExactly(new Listed("a", 10));
    }

    @Test
    protected void absentBlobIsNull() throws IOException {
        assertThat(blobs.get("no/such")).isNull();
        assertThat(blobs.get("none", 5, 5)).isNull();
        assertThat(blobs.get("none", 0, 0)).isNull();
    }

    @Test
    protected void rangeStopsWhereTheBlobEnds() throws IOException {
        byte[] content = content(100);
        blobs.put("a", content);
        blobs.put("empty", new byte[0]);
        assertThat(blobs.get("a", 10, 20)).isEqualTo(Arrays.copyOfRange(content, 10, 30));
        assertThat(blobs.get("a", 90, Integer.MAX_VALUE)).isEqualTo(Arrays.copyOfRange(content, 90, 100));
        assertThat(blobs.get("a", 10, 0)).isEmpty();
        assertThat(blobs.get("a", 100, 1)).isEmpty();
        assertThat(blobs.get("a", 1L << 40, 1)).isEmpty();
        assertThat(blobs.get("empty", 0, 1)).isEmpty();
    }

    @Test
    protected void createLeavesATakenNameAlone() throws IOException {
        assertThat(blobs.create("log/1", content(10))).isTrue();
        for (int size : new int[] {0, 10, 900 << 10, 3 << 20}) {
            assertThat(blobs.create("log/1", content(size))).isFalse();
        }
        assertThat(blobs.get("log/1")).isEqualTo(content(10));
    }

    @Test
    protected void oneOfRacingCreatesWins() throws Exception {
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            for (int round = 0; round < 10; round++) {
                String name = "race/" + round + "/a";
                List<Future<Boolean>> results = threads.invokeAll(IntStream.range(0, 8)
                        .<Callable<Boolean>>mapToObj(size -> () -> blobs.create(name, content(size)))
                        .toList());
                List<Integer> winners = IntStream.range(0, 8)
                        .filter(size -> results.get(size).resultNow())
                        .boxed()
                        .toList();
                assertThat(winners).containsExactly(blobs.get(name).length);
            }
        }
    }

    @Test
    protected void listsAPrefixInNameOrder() throws IOException {
        for (String name : List.of("b", "a0", "a/c/d", "a/b", "a-z", "a/c-", "ab/c")) {
            blobs.put(name, content(name.length()));
        }
        assertThat(names("")).containsExactly("a-z", "a/b", "a/c-", "a/c/d", "a0", "ab/c", "b");
        assertThat(names("a/")).containsExactly("a/b", "a/c-", "a/c/d");
        assertThat(list("a/c")).containsExactly(new Listed("a/c-", 4), new Listed("a/c/d", 5));
        assertThat(names("c/")).isEmpty();
    }

    @Test
    protected void listingEndsWhenTheVisitorSaysSoOrThrows() throws IOException {
        blobs.put("a/1", content(1));
        blobs.put("b", content(1));
        List<Listed> seen = new ArrayList<>();
        blobs.list("", blob -> !seen.add(blob));
        assertThat(seen).hasSize(1);

        IOException own = new IOException("the visitor's");
        assertThatThrownBy(() -> blobs.list("", _ -> {
                    throw own;
                }))
                .isSameAs(own);
    }

    @Test
    protected void listsMoreThanOnePage() throws Exception {
        List<String> names =
                IntStream.range(1000, 2010).mapToObj(n -> "log/" + n).toList();
        try (ExecutorService threads = Executors.newFixedThreadPool(8)) {
            threads.invokeAll(names.stream()
                    .<Callable<Boolean>>map(name -> () -> blobs.create(name, content(1)))
                    .toList());
        }
        assertThat(names("log/")).isEqualTo(names);
    }

    @Test
    protected void deleteFreesTheNameAndCanBeRepeated() throws IOException {
        blobs.put("a/b/c", content(1));
        blobs.put("a/b/d", content(1));
        blobs.list("a/", blob -> {
            blobs.delete(blob.name());
            return true;
        });
        blobs.delete("a/b/c");
        assertThat(names("")).isEmpty();
        assertThat(blobs.create("a/b/c", content(2))).isTrue();
    }

    protected List<String> names(String prefix) throws IOException {
        return list(prefix).stream().map(Listed::name).toList();
    }

    protected static byte[] content(int size) {
        byte[] content = new byte[size];
        new SplittableRandom(size).nextBytes(content);
        return content;
    }

    private List<Listed> list(String prefix) throws IOException {
        List<Listed> listed = new ArrayList<>();
        blobs.list(prefix, listed::add);
        return listed;
    }
}
