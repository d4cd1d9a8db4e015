package dev.crimp.gateway.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crimp.gateway.http.Wire;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BucketTest extends GatewayFixture {
    @Test
    void aBucketGoesOnlyWhenItHasNoObjects() {
        put("key", "x");
        s3.createBucket(b -> b.bucket(bucket).createBucketConfiguration(c -> c.locationConstraint("eu-west-1")));
        assertThat(s3.getBucketLocation(b -> b.bucket(bucket)).locationConstraintAsString())
                .isEmpty();
        assertRefused("BucketNotEmpty", () -> s3.deleteBucket(b -> b.bucket(bucket)));
        s3.deleteObject(b -> b.bucket(bucket).key("key"));
        s3.deleteBucket(b -> b.bucket(bucket));
        assertRefused("NoSuchBucket", () -> s3.headBucket(b -> b.bucket(bucket)));
    }

    @Test
    void listsBucketsInPages() {
        List<String> names = List.of("paged", "paged-a", "paged.b");
        names.forEach(name -> s3.createBucket(b -> b.bucket(name)));
        assertThat(s3.listBucketsPaginator(b -> b.prefix("paged").maxBuckets(2)).buckets())
                .extracting(b -> b.name())
                .isEqualTo(names);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ab", "Upper", "under_score", "a..b", "-ab", "ab-", "192.168.5.4"})
    void refusesANameThatIsNotAHostName(String name) throws IOException {
        assertThat(send(new Signer("PUT", "/" + name)).outcome()).isEqualTo("400 InvalidBucketName");
    }

    @ParameterizedTest
    @ValueSource(strings = {"localhost", "S3.example.test"})
    void aHostNameCanNameTheBucket(String domain) throws IOException {
        send(new Signer("PUT", "/a/b").host(bucket + "." + domain).body("hosted"));
        assertThat(send(request("GET", "/a/b").host(domain)).body()).isEqualTo("hosted");
    }

    @Test
    void writesBegunInADeletedBucketStayOutOfItsNamesake() throws IOException {
        String id = s3.createMultipartUpload(b -> b.bucket(bucket).key("key")).uploadId();
        send(request("PUT", "/key?partNumber=1&uploadId=" + id).body("part"));
        try (Wire object = begin(request("PUT", "/key"), 4);
                Wire part = begin(request("PUT", "/key?partNumber=2&uploadId=" + id), 4)) {
            s3.deleteBucket(b -> b.bucket(bucket));
            s3.createBucket(b -> b.bucket(bucket));
            assertThat(object.send("late").reply().outcome()).isEqualTo("404 NoSuchBucket");
            assertThat(part.send("late").reply().outcome()).isEqualTo("404 NoSuchBucket");
        }
        assertThat(s3.listObjectsV2(b -> b.bucket(bucket)).contents()).isEmpty();
        for (byte kind : "dpu".getBytes(UTF_8)) {
            assertThat(store.meta()
                            .<Boolean>read(rows -> rows.scan(new byte[] {kind}).next()))
                    .as("rows of kind %c", kind)
                    .isFalse();
        }
    }
}
