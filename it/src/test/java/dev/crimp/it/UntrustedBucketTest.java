package dev.crimp.it;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;

/** What someone who holds the bucket, but not the key, can see and do. */
class UntrustedBucketTest {
    private static final String KEY = "payroll/salaries.sql";
    private static final String OWNER = "accounting-department";
    /** Random, so that compression alone would not hide it. */
    private static final byte[] CONTENT = Samples.random(1, 2 * Samples.MIB);

    private TestStore store;

    @BeforeEach
    void storeAnObject(@TempDir Path home) throws Exception {
        store = TestStore.create(TestStore.Kind.BUCKET, home);
        try (Gateway gateway = store.crimp.serve()) {
            gateway.bucket.create();
            gateway.s3.putObject(
                    request -> request.bucket(UserBucket.NAME).key(KEY).metadata(Map.of("owner", OWNER)),
                    RequestBody.fromBytes(CONTENT));
        }
        store.deleteData();
    }

    @Test
    void showsNoContentNamesOrKeys() throws Exception {
        // A second start and a clean stop add whatever blobs those write.
        try (Gateway gateway = store.crimp.serve()) {
            gateway.process.terminate();
        }
        List<String> secrets =
                new ArrayList<>(List.of(UserBucket.NAME, "payroll", "salaries", OWNER, Clients.SECRET_KEY));
        for (int at = 0; at < CONTENT.length; at += 50_000) {
            secrets.add(new String(CONTENT, at, 12, ISO_8859_1));
        }
        var visible = new StringBuilder();
        store.blobs().forEach((name, blob) -> visible.append(name).append(new String(blob, ISO_8859_1)));

        assertThat(visible.length()).isGreaterThan(CONTENT.length);
        assertThat(secrets).filteredOn(secret -> visible.indexOf(secret) >= 0).isEmpty();
    }

    @Test
    void aWrongKeyIsRefusedAndWritesNothing() throws Exception {
        Map<String, byte[]> before = store.blobs();
        store.crimp.run("key", "new", "other-key").output();

        store.crimp.run("serve", "--key-file", "other-key").assertRefused("key");

        assertThat(store.blobs()).containsExactlyEntriesOf(before);
    }

    @Test
    void aFlippedBitInAContainerEndsTheReadBeforeAnyWrongByte() throws Exception {
        Map.Entry<String, byte[]> container =
                Collections.max(store.blobs().entrySet(), Comparator.comparingInt(blob -> blob.getValue().length));
        store.overwrite(container.getKey(), flipped(container.getValue()));

        try (Gateway gateway = store.crimp.serve()) {
            var received = new ByteArrayOutputStream();
            assertThatThrownBy(() -> gateway.bucket.open(KEY).transferTo(received))
                    .isInstanceOfAny(IOException.class, SdkException.class);
            assertThat(received.toByteArray()).isEqualTo(Arrays.copyOf(CONTENT, received.size()));

            store.overwrite(container.getKey(), container.getValue());
            assertThat(gateway.bucket.get(KEY)).isEqualTo(CONTENT);
        }
    }

    @Test
    void aFlippedBitInTheConfigKeysOrLastLogEntryStopsTheStart() throws Exception {
        NavigableMap<String, byte[]> blobs = store.blobs();
        for (String prefix : List.of("config", "keys/", "log/")) {
            String name = blobs.floorKey(prefix + "~");
            assertThat(name).startsWith(prefix);
            store.overwrite(name, flipped(blobs.get(name)));
            store.crimp.run("serve").assertRefused(prefix.replace("s/", ""));
            store.overwrite(name, blobs.get(name));
        }
        try (Gateway gateway = store.crimp.serve()) {
            assertThat(gateway.bucket.get(KEY)).isEqualTo(CONTENT);
        }
    }

    private static byte[] flipped(byte[] blob) {
        byte[] damaged = blob.clone();
        damaged[damaged.length / 2] ^= 1;
        return damaged;
    }
}
