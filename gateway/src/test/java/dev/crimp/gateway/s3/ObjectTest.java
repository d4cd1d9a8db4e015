package dev.crimp.gateway.s3;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.crimp.gateway.catalog.CatalogUsage;
import dev.crimp.gateway.http.PercentCoding;
import dev.crimp.gateway.http.Wire;
import dev.crimp.storage.blob.DownstreamException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.s3.model.ObjectIdentifier;
import software.amazon.awssdk.services.s3.model.S3Object;

class ObjectTest extends GatewayFixture {
    private static final String PAST = "Sat, 29 Oct 1994 19:43:31 GMT";
    private static final String FUTURE = "Fri, 29 Oct 2100 19:43:31 GMT";

    @Test
    void aKeyIsOpaqueText() throws IOException {
        List<String> keys = List.of(
                "q+r",
                "q r",
                "q%20r",
                "50%",
                "/lead",
                "lead",
                "m//n",
                "m/n",
                "d",
                "d/",
                "d/e",
                " <a>&amp;\"'\r\n\t",
                "é?versionId=1");
        keys.forEach(key -> put(key, PercentCoding.encode(key)));
        keys.forEach(key -> assertThat(get(key)).isEqualTo(PercentCoding.encode(key)));
        assertThat(s3.listObjectsV2(b -> b.bucket(bucket)).contents())
                .extracting(S3Object::key)
                .containsExactlyInAnyOrderElementsOf(keys);
        assertThat(send(request("GET", "?encoding-type=url")).body())
                .contains("<Key>q%2Br</Key>", "<Key>q%20r</Key>", "<Key>q%2520r</Key>");
        for (String key : keys) {
            s3.copyObject(b -> b.sourceBucket(bucket)
                    .sourceKey(key)
                    .destinationBucket(bucket)
                    .destinationKey("lead")
                    .metadataDirective("REPLACE"));
            assertThat(get("lead")).isEqualTo(get(key));
        }
        s3.deleteObjects(b -> b.bucket(bucket)
                .delete(d -> d.objects(Lists.transform(
                        keys, key -> ObjectIdentifier.builder().key(key).build()))));
        assertThat(s3.listObjectsV2(b -> b.bucket(bucket)).contents()).isEmpty();
    }

    @Test
    void controlCharactersAndDotsInAKeyStayText() throws IOException {
        send(request("PUT", "/a/../%01").body("x"));
        assertThat(send(request("GET", "")).body()).contains("<Key>a/../&#x1;</Key>");
        send(request("POST", "?delete").body("<Delete><Object><Key>a/../&#1;</Key></Object></Delete>"));
        assertThat(send(request("GET", "")).body()).doesNotContain("<Key>");
    }

    @ParameterizedTest
    @ValueSource(strings = {"%FF", "%C0%AF", "%ED%A0%80", "%E2%82"})
    void refusesAKeyThatIsNotUtf8(String key) throws IOException {
        assertThat(send(request("PUT", "/" + key).body("x")).outcome()).isEqualTo("400 InvalidURI");
    }

    @Test
    void limitsKeysAndMetadata() throws IOException {
        put("é".repeat(512), "fits");
        assertRefused("KeyTooLongError", () -> put("é".repeat(512) + "x", "too long"));
        assertThat(send(request("PUT", "/key").with("x-amz-meta-a: " + "x".repeat(8192)))
                        .outcome())
                .isEqualTo("400 MetadataTooLarge");
    }

    @ParameterizedTest
    @CsvSource({
        "5-2,200,0123456789,",
        "what,200,0123456789,",
        "'0-1,4-5',200,0123456789,",
        "10-,416 InvalidRange,,",
        "-0,416 InvalidRange,,",
        "4-99,206,456789,bytes 4-9/10",
        "-3,206,789,bytes 7-9/10",
        "-99,206,0123456789,bytes 0-9/10",
        "9-99999999999999999999,206,9,bytes 9-9/10"
    })
    void servesRanges(String range, String outcome, String body, String contentRange) throws IOException {
        put("key", "0123456789");
        Wire.Reply reply = send(request("GET", "/key").with("Range: bytes=" + range));
        assertThat(reply.outcome()).isEqualTo(outcome);
        assertThat(reply.status() == 416 ? null : reply.body()).isEqualTo(body);
        assertThat(reply.headers().get("content-range")).isEqualTo(contentRange);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "If-Match: \"other\", ETAG|200",
                "If-Match: \"other\"|412",
                "If-None-Match: ETAG|304",
                "If-None-Match: W/ETAG|304",
                "If-Modified-Since: " + FUTURE + "|304",
                "If-Modified-Since: NOW|304",
                "If-Modified-Since: " + PAST + "|200",
                "If-Unmodified-Since: " + PAST + "|412",
                "If-Unmodified-Since: NOW|200",
                "If-Match: ETAG;If-Unmodified-Since: " + PAST + "|200",
                "If-None-Match: \"other\";If-Modified-Since: " + FUTURE + "|200",
                "Range: bytes=1-;If-Range: ETAG|206",
                "Range: bytes=1-;If-Range: \"other\"|200"
            })
    void honoursConditionsOnReads(String headers, int status) throws IOException {
        String etag = put("key", "text");
        String now = send(request("HEAD", "/key")).headers().get("last-modified");
        String[] filled = headers.replace("ETAG", etag).replace("NOW", now).split(";", -1);
        assertThat(send(request("HEAD", "/key").with(filled)).status()).isEqualTo(status);
    }

    @Test
    void returnsStoredHeadersUnlessTheQueryOverridesThem() throws IOException {
        send(request("PUT", "/key?x-amz-meta-hoisted=yes")
                .with("Content-Type: text/plain", "Cache-Control: no-store", "X-Amz-Meta-Two: a  b"));
        assertThat(send(request("GET", "/key?response-content-type=image%2Fpng"))
                        .headers())
                .containsEntry("content-type", "image/png")
                .containsEntry("cache-control", "no-store")
                .containsEntry("x-amz-meta-two", "a  b")
                .containsEntry("x-amz-meta-hoisted", "yes");
        assertThat(send(request("GET", "/key?response-expires=0%0D%0ASet-Cookie:%20a"))
                        .outcome())
                .isEqualTo("400 InvalidArgument");
    }

    @Test
    void ofParallelCreatesExactlyOneWins() throws IOException {
        var wires = new ArrayList<Wire>();
        for (int i = 0; i < 12; i++) {
            wires.add(begin(request("PUT", "/key").with("If-None-Match: *"), 2));
        }
        for (int i = 0; i < 12; i++) {
            wires.get(i).send("%02d".formatted(i));
        }
        var outcomes = new ArrayList<String>();
        for (Wire wire : wires) {
            try (wire) {
                outcomes.add(wire.reply().outcome());
            }
        }
        assertThat(outcomes).containsOnlyOnce("200").containsOnly("200", "412 PreconditionFailed");
        assertThat(get("key")).isEqualTo("%02d".formatted(outcomes.indexOf("200")));
    }

    @Test
    void ifMatchHoldsAtCommit() throws IOException {
        assertThat(send(request("PUT", "/key").with("If-Match: *")).outcome()).isEqualTo("404 NoSuchKey");
        try (Wire slow = begin(request("PUT", "/key").with("If-Match: " + put("key", "first")), 4)) {
            put("key", "second");
            assertThat(slow.send("late").reply().outcome()).isEqualTo("412 PreconditionFailed");
        }
        assertThat(get("key")).isEqualTo("second");
    }

    @Test
    void aCopyOntoItselfMustReplaceTheMetadata() throws IOException {
        send(request("PUT", "/key").with("x-amz-meta-old: 1").body("bytes"));
        String source = "x-amz-copy-source: /" + bucket + "/key";
        assertThat(send(request("PUT", "/key").with(source)).outcome()).isEqualTo("400 InvalidRequest");
        send(request("PUT", "/key").with(source, "x-amz-metadata-directive: REPLACE", "x-amz-meta-new: 2"));
        assertThat(s3.headObject(b -> b.bucket(bucket).key("key")).metadata()).isEqualTo(Map.of("new", "2"));
        assertThat(get("key")).isEqualTo("bytes");
    }

    @Test
    void aCopyMovesNoDataAndOutlivesItsSource() throws IOException {
        put("key", "123456789");
        String source = "x-amz-copy-source: " + bucket + "/key";
        assertThat(send(request("PUT", "/copy").with(source, "x-amz-copy-source-if-match: other"))
                        .status())
                .isEqualTo(412);
        assertThat(send(request("PUT", "/summed").with(source, "x-amz-checksum-algorithm: CRC32C"))
                        .body())
                .contains("<ChecksumCRC32C>4waSgw==<");
        restart(256 << 20);
        failContainers(DownstreamException.Reason.UNAVAILABLE);
        assertThat(send(request("PUT", "/copy").with(source)).status()).isEqualTo(200);
        blobs.heal();
        s3.deleteObject(b -> b.bucket(bucket).key("key"));
        assertThat(get("copy")).isEqualTo("123456789");
    }

    @Test
    void countsObjectsAndBytes() throws IOException {
        CatalogUsage before = catalog.usage();
        put("a", "12345");
        put("a", "123");
        put("b", "1");
        s3.copyObject(b ->
                b.sourceBucket(bucket).sourceKey("a").destinationBucket(bucket).destinationKey("c"));
        send(request("POST", "?delete").body("<Delete>" + "<Object><Key>b</Key></Object>".repeat(2) + "</Delete>"));
        assertThat(catalog.usage())
                .isEqualTo(
                        new CatalogUsage(before.objects() + 2, before.logicalBytes() + 6, before.writtenBytes() + 12));
    }

    @Test
    void aPlusInACopySourceIsASpace() throws IOException {
        put("q r", "space");
        put("q+r", "plus");
        send(request("PUT", "/first").with("x-amz-copy-source: " + bucket + "%2Fq+r"));
        send(request("PUT", "/second").with("x-amz-copy-source: " + bucket + "/q%2Br"));
        assertThat(List.of(get("first"), get("second"))).containsExactly("space", "plus");
    }

    @Test
    void aListingGivesTheTimeThatAHeadDoes() {
        List.of("a", "b", "c").forEach(key -> put(key, ""));
        assertThat(s3.listObjectsV2(b -> b.bucket(bucket)).contents())
                .hasSize(3)
                .allSatisfy(listed -> assertThat(listed.lastModified())
                        .isEqualTo(s3.headObject(b -> b.bucket(bucket).key(listed.key()))
                                .lastModified()));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBatchDeleteAnswersForEachKey(boolean quiet) {
        List.of("plain", "versioned", "conditional").forEach(key -> put(key, ""));
        var reply = s3.deleteObjects(b -> b.bucket(bucket)
                .delete(d -> d.quiet(quiet)
                        .objects(
                                ObjectIdentifier.builder().key("x".repeat(1025)).build(),
                                ObjectIdentifier.builder()
                                        .key("versioned")
                                        .versionId("3")
                                        .build(),
                                ObjectIdentifier.builder().key("plain").build(),
                                ObjectIdentifier.builder()
                                        .key("conditional")
                                        .eTag("abc")
                                        .build())));
        assertThat(reply.errors())
                .map(error -> error.code())
                .containsExactly("KeyTooLongError", "NotImplemented", "NotImplemented");
        assertThat(reply.deleted()).map(deleted -> deleted.key()).isEqualTo(quiet ? List.of() : List.of("plain"));
        assertThat(s3.listObjectsV2(b -> b.bucket(bucket)).contents())
                .map(S3Object::key)
                .containsExactly("conditional", "versioned");
    }
}
