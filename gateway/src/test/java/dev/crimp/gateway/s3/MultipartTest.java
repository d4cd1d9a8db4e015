package dev.crimp.gateway.s3;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import dev.crimp.gateway.catalog.CatalogUsage;
import dev.crimp.gateway.catalog.Part;
import dev.crimp.gateway.checksum.Checksum;
import dev.crimp.gateway.checksum.ChecksumAlgorithm;
import dev.crimp.gateway.http.Wire;
import dev.crimp.reduction.wire.WireWriter;
import dev.crimp.storage.meta.Cursor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.s3.model.CompleteMultipartUploadResponse;
import software.amazon.awssdk.services.s3.model.CompletedPart;

class MultipartTest extends GatewayFixture {
    private static final String FIRST = randomBytes(5 << 20);
    private static final String SECOND = randomBytes((5 << 20) + 1);

    private String id;

    @BeforeEach
    void startUpload() {
        id = s3.createMultipartUpload(b -> b.bucket(bucket).key("key").contentType("text/plain"))
                .uploadId();
    }

    @Test
    @SuppressWarnings("deprecation") // MD5 is what an ETag is.
    void partsArriveInParallelAndInAnyOrder() throws IOException {
        var contents = Map.of(100_000, "tail", 7, SECOND, 2, FIRST, 3, "left out");
        var futures = new TreeMap<Integer, CompletableFuture<CompletedPart>>();
        contents.forEach((number, bytes) -> futures.put(
                number, CompletableFuture.supplyAsync(() -> upload(number, bytes), Thread::startVirtualThread)));
        futures.values().forEach(CompletableFuture::join);
        assertThat(s3.listPartsPaginator(
                                b -> b.bucket(bucket).key("key").uploadId(id).maxParts(3))
                        .parts())
                .extracting(part -> part.partNumber())
                .containsExactly(2, 3, 7, 100_000);

        String etag = complete(
                        futures.get(2).join(),
                        futures.get(7).join(),
                        futures.get(100_000).join())
                .eTag();

        var md5s = Hashing.md5().newHasher();
        Stream.of(FIRST, SECOND, "tail")
                .forEach(part ->
                        md5s.putBytes(Hashing.md5().hashString(part, ISO_8859_1).asBytes()));
        assertThat(etag).isEqualTo("\"" + md5s.hash() + "-3\"");
        assertThat(get("key")).isEqualTo(FIRST + SECOND + "tail");
        send(request("PUT", "/copy").with("x-amz-copy-source: " + bucket + "/key"));
        s3.deleteObject(b -> b.bucket(bucket).key("key"));
        Wire.Reply last = send(request("GET", "/copy?partNumber=3"));
        assertThat(last.body()).isEqualTo("tail");
        assertThat(last.headers())
                .containsEntry("x-amz-mp-parts-count", "3")
                .containsEntry("content-type", "text/plain");
        assertThat(send(request("GET", "/copy?partNumber=4")).outcome()).isEqualTo("416 InvalidPartNumber");
    }

    @Test
    void ofAPartSentTwiceTheSecondCounts() {
        CompletedPart first = upload(1, "first");
        CompletedPart second = upload(1, "second");
        assertRefused("InvalidPart", () -> complete(first));
        complete(second);
        assertThat(get("key")).isEqualTo("second");
    }

    @Test
    void aRepeatedCompletionSucceedsButBringsNothingBack() throws IOException {
        CompletedPart part = upload(1, "only");
        String etag = complete(part).eTag();
        CatalogUsage usage = catalog.usage();
        assertThat(complete(part).eTag()).isEqualTo(etag);
        assertThat(catalog.usage()).isEqualTo(usage);
        assertThat(get("key")).isEqualTo("only");
        assertRefused("NoSuchUpload", () -> complete(part.copy(b -> b.eTag("0".repeat(32)))));
        assertRefused("NoSuchUpload", () -> complete(part.copy(b -> b.eTag("not hex"))));
        put("key", "newer");
        assertRefused("NoSuchUpload", () -> complete(part));
        assertThat(get("key")).isEqualTo("newer");
    }

    @Test
    void aRefusedCompletionLeavesTheUploadAsItWas() {
        CompletedPart one = upload(1, "one");
        CompletedPart two = upload(2, "two");
        put("key", "old");
        assertRefused("EntityTooSmall", () -> complete(one, two));
        assertRefused("InvalidPartOrder", () -> complete(two, one));
        assertRefused("MalformedXML", this::complete);
        assertRefused("InvalidArgument", () -> upload(100_001, "over"));
        assertRefused(
                "PreconditionFailed",
                () -> s3.completeMultipartUpload(b -> b.bucket(bucket)
                        .key("key")
                        .uploadId(id)
                        .ifNoneMatch("*")
                        .multipartUpload(m -> m.parts(two))));
        assertThat(get("key")).isEqualTo("old");
        complete(two);
        assertThat(get("key")).isEqualTo("two");
    }

    @Test
    void anAbortAlsoRefusesAPartOnItsWay() throws IOException {
        try (Wire part = begin(request("PUT", "/key?partNumber=1&uploadId=" + id), 4)) {
            s3.abortMultipartUpload(b -> b.bucket(bucket).key("key").uploadId(id));
            assertThat(part.send("late").reply().outcome()).isEqualTo("404 NoSuchUpload");
        }
    }

    @Test
    void copiesRangesAsParts() {
        put("source", SECOND);
        assertRefused("InvalidRange", () -> copy(1, "bytes=0-" + SECOND.length()));
        complete(copy(1, null), copy(2, "bytes=3-9"));
        assertThat(get("key")).isEqualTo(SECOND + SECOND.substring(3, 10));
    }

    @ParameterizedTest
    @CsvSource({"CRC32,COMPOSITE", "SHA256,COMPOSITE", "CRC32C,FULL_OBJECT", "CRC64NVME,FULL_OBJECT"})
    void checksAndKeepsTheObjectsChecksum(ChecksumAlgorithm algorithm, String type) throws IOException {
        id = s3.createMultipartUpload(b -> b.bucket(bucket)
                        .key("key")
                        .checksumAlgorithm(algorithm.name())
                        .checksumType(type))
                .uploadId();
        var xml = new StringBuilder("<CompleteMultipartUpload>");
        var sums = new StringBuilder();
        int number = 0;
        for (String part : List.of(FIRST, "tail")) {
            var reply = send(request("PUT", "/key?uploadId=" + id + "&partNumber=" + ++number)
                            .body(part))
                    .headers();
            assertThat(reply).containsEntry(algorithm.header(), sum(algorithm, part));
            xml.append("<Part><PartNumber>" + number + "</PartNumber><ETag>" + reply.get("etag") + "</ETag></Part>");
            sums.append(new String(Base64.getDecoder().decode(sum(algorithm, part)), ISO_8859_1));
        }
        String expected =
                type.equals("COMPOSITE") ? sum(algorithm, sums.toString()) + "-2" : sum(algorithm, FIRST + "tail");
        Function<String, Signer> completion = value -> request("POST", "/key?uploadId=" + id)
                .with(algorithm.header() + ": " + value)
                .body(xml + "</CompleteMultipartUpload>");
        assertThat(send(completion.apply(sum(algorithm, "wrong"))).outcome()).isEqualTo("400 BadDigest");
        assertThat(send(completion.apply(expected)).body()).contains(expected);
        assertThat(send(request("HEAD", "/key").with("x-amz-checksum-mode: ENABLED"))
                        .headers())
                .containsEntry(algorithm.header(), expected)
                .containsEntry("x-amz-checksum-type", type);
    }

    @Test
    void completesTheMostPartsThereCanBe() throws IOException {
        String etag = upload(1, FIRST).eTag();
        // The other parts are the first one's row again, since sending 500 GiB would take too long.
        store.meta().write(rows -> {
            Cursor first = rows.scan(new WireWriter().u8('p').text(id).toBytes());
            first.next();
            for (int number = 2; number <= Part.LAST_NUMBER; number++) {
                rows.put(
                        ByteBuffer.wrap(first.key().clone())
                                .putInt(first.key().length - 4, number)
                                .array(),
                        first.value());
            }
            return first.key();
        });
        String parts = IntStream.rangeClosed(1, Part.LAST_NUMBER)
                .mapToObj(number -> "<Part><PartNumber>" + number + "</PartNumber><ETag>" + etag + "</ETag></Part>")
                .collect(Collectors.joining());
        assertThat(send(request("POST", "/key?uploadId=" + id)
                                .body("<CompleteMultipartUpload>" + parts + "</CompleteMultipartUpload>"))
                        .body())
                .contains("-100000");
        Wire.Reply part = send(request("GET", "/key?partNumber=99999"));
        long size = FIRST.length();
        assertThat(part.headers())
                .containsEntry(
                        "content-range", "bytes %d-%d/%d".formatted(99_998 * size, 99_999 * size - 1, 100_000 * size));
        assertThat(part.body()).isEqualTo(FIRST);
    }

    private CompletedPart upload(int number, String bytes) {
        var reply = s3.uploadPart(b -> b.bucket(bucket).key("key").uploadId(id).partNumber(number), bodyOf(bytes));
        return CompletedPart.builder().partNumber(number).eTag(reply.eTag()).build();
    }

    private CompletedPart copy(int number, String range) {
        var reply = s3.uploadPartCopy(b -> b.sourceBucket(bucket)
                .sourceKey("source")
                .copySourceRange(range)
                .destinationBucket(bucket)
                .destinationKey("key")
                .uploadId(id)
                .partNumber(number));
        return CompletedPart.builder()
                .partNumber(number)
                .eTag(reply.copyPartResult().eTag())
                .build();
    }

    private CompleteMultipartUploadResponse complete(CompletedPart... parts) {
        return s3.completeMultipartUpload(
                b -> b.bucket(bucket).key("key").uploadId(id).multipartUpload(m -> m.parts(parts)));
    }

    private static String sum(ChecksumAlgorithm algorithm, String bytes) {
        return Checksum.of(algorithm, algorithm.digester().finish(bytes.getBytes(ISO_8859_1)))
                .text();
    }
}
