package dev.crimp.it;

import static dev.crimp.it.Samples.MIB;
import static dev.crimp.it.UserBucket.NAME;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Lists;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.s3.model.NoSuchBucketException;
import software.amazon.awssdk.services.s3.model.ObjectIdentifier;

/** The AWS SDK for Java against a gateway whose store is in a bucket. */
class SdkTest {
    @TempDir
    Path home;

    @Test
    void versionsAreReducedAndTheStatisticsAddUpBeforeAndAfterARestart() throws Exception {
        TestStore store = TestStore.create(TestStore.Kind.BUCKET, home);
        byte[] monday = Samples.text(1, 8 * MIB);
        byte[] tuesday = Samples.edited(monday, new Random(2));
        try (Gateway gateway = store.crimp.serve()) {
            gateway.bucket.create();
            gateway.bucket.put("monday", monday);
            gateway.bucket.put("tuesday", tuesday);
            gateway.bucket.put("again", monday);
            gateway.bucket.delete("again");
            assertStatistics(store, gateway);
            assertThat(gateway.process.terminate().err()).isEmpty();
        }
        store.deleteData();
        try (Gateway gateway = store.crimp.serve()) {
            assertThat(gateway.bucket.get("tuesday")).isEqualTo(tuesday);
            assertStatistics(store, gateway);
        }
    }

    @Test
    void copiesRangesPagesAndDeletes() throws Exception {
        byte[] content = Samples.text(1, MIB);
        List<String> keys = List.of("/lead", "50%", "m//n", "q r", "q+r", "ü");
        try (Gateway gateway =
                TestStore.create(TestStore.Kind.BUCKET, home).crimp.serve()) {
            gateway.bucket.create();
            gateway.bucket.put("original", content);
            for (String key : keys) {
                gateway.s3.copyObject(request -> request.sourceBucket(NAME)
                        .sourceKey("original")
                        .destinationBucket(NAME)
                        .destinationKey(key));
            }
            gateway.bucket.delete("original");

            assertThat(gateway.s3
                            .listObjectsV2Paginator(
                                    request -> request.bucket(NAME).maxKeys(2))
                            .contents())
                    .map(object -> object.key())
                    .containsExactlyElementsOf(keys);
            assertThat(gateway.s3
                            .getObjectAsBytes(
                                    request -> request.bucket(NAME).key("q+r").range("bytes=70000-499999"))
                            .asByteArray())
                    .isEqualTo(Arrays.copyOfRange(content, 70_000, 500_000));

            List<ObjectIdentifier> all = Lists.transform(
                    keys, key -> ObjectIdentifier.builder().key(key).build());
            gateway.s3.deleteObjects(request -> request.bucket(NAME).delete(delete -> delete.objects(all)));
            gateway.s3.deleteBucket(request -> request.bucket(NAME));
            assertThatThrownBy(gateway.bucket::keys).isInstanceOf(NoSuchBucketException.class);
        }
    }

    private static void assertStatistics(TestStore store, Gateway gateway) throws Exception {
        JsonNode stats = new ObjectMapper()
                .readTree(store.crimp
                        .run("stats", "--json", "--admin", gateway.admin.toString())
                        .output());
        long stored =
                store.blobs().values().stream().mapToLong(blob -> blob.length).sum();

        assertThat(stats.get("objects").asLong()).isEqualTo(2);
        assertThat(stats.get("logical_bytes").asLong()).isEqualTo(16 * MIB);
        assertThat(stats.get("written_bytes").asLong()).isEqualTo(24 * MIB);
        assertThat(stats.get("stored_bytes").asLong()).isEqualTo(stored).isLessThan(4 * MIB);
        assertThat(stats.get("ratio").asDouble()).isEqualTo(16.0 * MIB / stored);
        assertThat(stats.get("deduplication_saved_bytes").asLong()).isBetween(9L * MIB, 14L * MIB);
        assertThat(stats.get("delta_saved_bytes").asLong()).isBetween(2L * MIB, 7L * MIB);
        assertThat(stats.get("compression_saved_bytes").asLong()).isBetween(4L * MIB, 6L * MIB);
        assertThat(stats.get("metadata_bytes").asLong()).isBetween(1L, MIB / 2L);
    }
}
