package dev.crimp.it;

import static dev.crimp.it.Samples.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterators;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.core.sync.RequestBody;

/** {@code -Dcrimp.objectMiB=10240 -Dcrimp.heapMiB=512} runs it at full size. */
class LargeObjectTest {
    private static final int OBJECT_MIB = Integer.getInteger("crimp.objectMiB", 640);
    private static final int HEAP_MIB = Integer.getInteger("crimp.heapMiB", 128);

    @Test
    @Timeout(value = 2, unit = TimeUnit.HOURS)
    void anObjectManyTimesTheHeapGoesInAndOut(@TempDir Path home) throws Exception {
        Crimp crimp = TestStore.create(TestStore.Kind.DIRECTORY, home)
                .crimp
                .with("JAVA_TOOL_OPTIONS", "-Xmx" + HEAP_MIB + "m");
        // S3 takes at most 5 GiB in one request. Each part is still larger than the heap.
        int third = OBJECT_MIB / 3;
        try (Gateway gateway = crimp.serve()) {
            gateway.bucket.create();
            gateway.bucket.putInParts(
                    "parts", List.of(body(0, third), body(third, 2 * third), body(2 * third, OBJECT_MIB)));
            gateway.bucket.put("single", body(0, third));

            assertReadsBack(gateway.bucket, "parts", OBJECT_MIB);
            assertReadsBack(gateway.bucket, "single", third);
        }
    }

    private static void assertReadsBack(UserBucket bucket, String key, int mebibytes) throws IOException {
        try (InputStream content = bucket.open(key)) {
            for (int number = 0; number < mebibytes; number++) {
                assertThat(Arrays.mismatch(content.readNBytes(MIB), mebibyte(number)))
                        .as("MiB %d", number)
                        .isEqualTo(-1);
            }
            assertThat(content.read()).isEqualTo(-1);
        }
    }

    private static RequestBody body(int from, int to) {
        return RequestBody.fromContentProvider(
                () -> new SequenceInputStream(Iterators.asEnumeration(Iterators.transform(
                        IntStream.range(from, to).iterator(), number -> new ByteArrayInputStream(mebibyte(number))))),
                (long) (to - from) * MIB,
                "application/octet-stream");
    }

    /** Random, so that reduction does not make the job smaller. */
    private static byte[] mebibyte(int number) {
        return Samples.random(number, MIB);
    }
}
