package dev.crimp.it;

import static dev.crimp.it.Samples.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;

/** A client that changes its own keys at random, and remembers what each of them may hold after a crash. */
final class Writer {
    private static final String ABSENT = "absent";
    private static final int PART = 5 * MIB;

    private final String prefix;
    private final SplittableRandom random;
    /** A digest or {@link #ABSENT}: one state once a write is acknowledged, and two until then. */
    private final Map<String, Set<String>> allowed = new TreeMap<>();

    private byte[] version;

    /** Writers that begin with the same content share chunks and bases while these are still in flight. */
    Writer(String prefix, long seed, byte[] content) {
        this.prefix = prefix;
        this.random = new SplittableRandom(seed);
        this.version = content;
    }

    void writeOnce(UserBucket bucket) {
        String key = prefix + random.nextInt(allowed.size() + 1);
        if (random.nextBoolean()) {
            version = Samples.edited(version, random);
        }
        switch (random.nextInt(6)) {
            case 0 -> change(key, ABSENT, () -> bucket.delete(key));
            case 1 -> {
                List<RequestBody> parts = List.of(
                        RequestBody.fromBytes(Arrays.copyOf(version, PART)),
                        RequestBody.fromBytes(Arrays.copyOfRange(version, PART, version.length)));
                change(key, digest(version), () -> bucket.putInParts(key, parts));
            }
            default -> {
                byte[] content = Arrays.copyOf(version, random.nextInt(random.nextBoolean() ? 2 * MIB : 2000));
                change(key, digest(content), () -> bucket.put(key, content));
            }
        }
    }

    /** Reads every key, and returns those that exist. What it finds must not change later. */
    List<String> check(UserBucket bucket) {
        List<String> existing = new ArrayList<>();
        for (Map.Entry<String, Set<String>> key : allowed.entrySet()) {
            String found;
            try {
                found = digest(bucket.get(key.getKey()));
                existing.add(key.getKey());
            } catch (NoSuchKeyException e) {
                found = ABSENT;
            }
            assertThat(found).as(key.getKey()).isIn(key.getValue());
            key.getValue().retainAll(Set.of(found));
        }
        return existing;
    }

    private void change(String key, String state, Runnable request) {
        Set<String> states = allowed.computeIfAbsent(key, _ -> new HashSet<>(Set.of(ABSENT)));
        states.add(state);
        request.run();
        states.retainAll(Set.of(state));
    }

    private static String digest(byte[] content) {
        return Hashing.sha256().hashBytes(content).toString();
    }
}
