package dev.crimp.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.core.exception.SdkException;

class FencingTest {
    private static final byte[] CONTENT = Samples.text(1, 100_000);

    @TempDir
    Path home;

    @Test
    void aSecondGatewayOnABucketStopsTheFirst() throws Exception {
        Crimp crimp = TestStore.create(TestStore.Kind.BUCKET, home).crimp;
        try (Gateway first = crimp.serve()) {
            first.bucket.create();
            first.bucket.put("before", CONTENT);
            try (Gateway second = crimp.serve("--data", "other-data")) {
                assertThatThrownBy(() -> first.bucket.put("after", CONTENT)).isInstanceOf(SdkException.class);

                Program.Result end = first.process.await();
                assertThat(end.exit()).isEqualTo(1);
                assertThat(end.err().lines())
                        .last()
                        .asString()
                        .startsWith("crimp: ")
                        .contains("gateway");
                second.bucket.put("second", CONTENT);
                assertThat(second.bucket.keys()).containsExactly("before", "second");
                assertThat(second.bucket.get("before")).isEqualTo(CONTENT);
            }
        }
    }

    @Test
    void aSecondServeThatCannotRunLeavesTheFirstAlone() throws Exception {
        Crimp crimp = TestStore.create(TestStore.Kind.BUCKET, home).crimp;
        try (Gateway first = crimp.serve()) {
            crimp.run("serve").assertRefused("another gateway", "--data");
            crimp.run("serve", "--data", "other-data", "--listen", first.endpoint.getAuthority())
                    .assertRefused("in use", "--listen");
            crimp.run("serve", "--data", "other-data", "--admin-listen", first.admin.getAuthority())
                    .assertRefused("in use", "--admin-listen");

            first.bucket.create();
            first.bucket.put("still-writing", CONTENT);
        }
    }

    @Test
    void aDirectoryAdmitsOneGateway() throws Exception {
        Crimp crimp = TestStore.create(TestStore.Kind.DIRECTORY, home).crimp;
        try (Gateway first = crimp.serve()) {
            crimp.run("serve", "--data", "other-data")
                    .assertRefused(home.resolve("store").getFileName().toString());
            first.bucket.create();
        }
    }
}
