package dev.crimp.storage.log;

import static dev.crimp.storage.log.Fleet.write;
import static dev.crimp.storage.meta.Rows.bytes;
import static dev.crimp.storage.meta.Rows.rest;
import static dev.crimp.storage.meta.Rows.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crimp.reduction.wire.WireWriter;
import dev.crimp.storage.blob.DownstreamException;
import dev.crimp.storage.blob.FaultyBlobStore;
import dev.crimp.storage.meta.FencedException;
import dev.crimp.storage.meta.MetaStore;
import dev.crimp.storage.meta.MetaWriter;
import dev.crimp.storage.meta.Rows;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Gateways come, crash and linger on a bucket that fails at random, while checkpoints truncate the log. Each transaction
 * takes the next place in a history and changes rows that follow from its id, so the history gives the whole state.
 * {@code -Dcrimp.seeds=N} runs more seeds.
 */
class SimulationTest extends FleetTest {
    private static final int GATEWAYS = 6;
    private static final int WRITERS = 3;
    private static final int WRITES = 12;

    /** The transactions that a client was told of, by their places. */
    private final Map<String, String> seen = new ConcurrentHashMap<>();

    private final AtomicInteger ids = new AtomicInteger();

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("crimp.seeds", 25));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void nothingThatAClientSawIsLost(long seed) throws Exception {
        Random random = new Random(seed);
        fleet.poll = Duration.ofMillis(2);
        fleet.checkpointWeight = random.nextInt(1, 8) * Checkpointer.ENTRY_WEIGHT;
        List<FaultyBlobStore> links = new ArrayList<>();
        List<Future<?>> clients = new ArrayList<>();
        List<CountDownLatch> pauses = new ArrayList<>();
        String folder = "0";
        for (int gateway = 1; gateway <= GATEWAYS; gateway++) {
            FaultyBlobStore link = new FaultyBlobStore(bucket, random.nextLong());
            links.add(link.failAtRandom(0.02).crashAfter(random.nextInt(400)));
            Map<String, String> seenBefore = Map.copyOf(seen);
            LoggedMetaStore store;
            try {
                store = fleet.start(folder, link);
            } catch (DownstreamException e) {
                continue;
            }
            link.failAtRandom(random.nextDouble(0.3));
            check(store.read(Rows::all), seenBefore);
            pauses.forEach(CountDownLatch::countDown);
            boolean lingers = random.nextInt(3) == 0;
            if (lingers) {
                pauses.add(pauseAfter(link, random.nextInt(20)));
            }
            for (int writer = 0; writer < WRITERS; writer++) {
                clients.add(fleet.threads.submit(() -> work(store)));
            }
            if (!lingers) {
                join(clients);
                link.crash();
                store.close();
            }
            if (lingers || random.nextBoolean()) {
                folder = Integer.toString(gateway);
            }
            links.get(random.nextInt(links.size())).landLateWrites();
        }
        pauses.forEach(CountDownLatch::countDown);
        join(clients);
        for (FaultyBlobStore link : links) {
            link.crash();
            link.landLateWrites();
        }
        check(fleet.recovered(), seen);
    }

    /** Freezes a gateway in the middle of its work, until its successor has started. */
    private static CountDownLatch pauseAfter(FaultyBlobStore link, int calls) {
        CountDownLatch pause = new CountDownLatch(1);
        AtomicInteger left = new AtomicInteger(calls);
        link.script((_, _) -> {
            if (left.getAndDecrement() <= 0) {
                pause.await();
            }
            return FaultyBlobStore.Fault.NONE;
        });
        return pause;
    }

    private Void work(MetaStore store) throws Exception {
        for (int write = 0; write < WRITES; write++) {
            String id = Integer.toString(ids.incrementAndGet());
            try {
                saw(store.write(writer -> transact(writer, id)), id);
                store.read(reader -> rest(reader.scan(bytes("history")))).forEach(this::saw);
            } catch (DownstreamException | FencedException e) {
                Thread.sleep(1);
            }
        }
        return null;
    }

    private static String transact(MetaWriter writer, String id) throws IOException {
        String place = place(writer.counter(bytes("count")));
        writer.add(bytes("count"), 1);
        writer.put(bytes(place), bytes(id));
        writer.put(bytes(rowPutBy(id)), bytes(id));
        writer.delete(bytes(rowDeletedBy(id)));
        return place;
    }

    private void saw(String place, String id) {
        assertThat(seen.computeIfAbsent(place, _ -> id)).as(place).isEqualTo(id);
    }

    private static void check(Map<String, String> state, Map<String, String> seen) {
        assertThat(state.entrySet()).containsAll(seen.entrySet());
        Map<String, String> model = new TreeMap<>();
        for (int count = 0; state.containsKey(place(count)); count++) {
            String id = state.get(place(count));
            assertThat(model).as("a transaction applied twice").doesNotContainValue(id);
            model.put("count", text(new WireWriter().signed(count + 1L).toBytes()));
            model.put(place(count), id);
            model.put(rowPutBy(id), id);
            model.remove(rowDeletedBy(id));
        }
        assertThat(state).isEqualTo(model);
    }

    private static void join(List<Future<?>> clients) throws Exception {
        for (Future<?> client : clients) {
            client.get();
        }
    }

    private static String place(long count) {
        return "history" + count;
    }

    private static String rowPutBy(String id) {
        return "row" + id.hashCode() % 17;
    }

    private static String rowDeletedBy(String id) {
        return "row" + id.hashCode() % 13;
    }
}
