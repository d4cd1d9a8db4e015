package dev.crimp.gateway.s3;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import dev.crimp.gateway.checksum.Checksum;
import dev.crimp.gateway.checksum.ChecksumAlgorithm;
import dev.crimp.gateway.http.Wire;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class BodyTest extends GatewayFixture {
    private static final String SIGNED = "STREAMING-AWS4-HMAC-SHA256-PAYLOAD";
    private static final String SIGNED_TRAILER = SIGNED + "-TRAILER";
    private static final String UNSIGNED_TRAILER = "STREAMING-UNSIGNED-PAYLOAD-TRAILER";

    @ParameterizedTest
    @ValueSource(strings = {"HASHED", "UNSIGNED-PAYLOAD", SIGNED, SIGNED_TRAILER, UNSIGNED_TRAILER})
    @SuppressWarnings("deprecation") // MD5 is what an ETag is.
    void storesTheContentOfEveryFraming(String framing) throws IOException {
        for (int size : List.of(0, 1, 256 << 10, (3 << 20) + 7)) {
            String content = randomBytes(size);
            String signed =
                    request("PUT", "/key").body(content).framing(framing).sign();
            assertThat(signed)
                    .containsPattern("x-amz-content-sha256: " + framing.replace("HASHED", "[0-9a-f]{64}") + "\r\n");
            assertThat(send(signed).headers())
                    .containsEntry("etag", "\"" + Hashing.md5().hashString(content, ISO_8859_1) + "\"");
            assertThat(get("key")).isEqualTo(content);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {SIGNED, SIGNED_TRAILER, UNSIGNED_TRAILER})
    void takesChunksOfUnknownLengthInsideHttpChunks(String framing) throws IOException {
        String content = randomBytes(300_000);
        assertThat(send(new UnsizedUpload().request("/" + bucket + "/key", framing, content))
                        .outcome())
                .isEqualTo("200");
        assertThat(get("key")).isEqualTo(content);
    }

    @ParameterizedTest
    @CsvSource({
        "HASHED,fresh,stale,400 XAmzContentSHA256Mismatch",
        SIGNED + ",fresh,stale,403 SignatureDoesNotMatch",
        SIGNED + ",(?<=\\n0;chunk-signature=).,x,403 SignatureDoesNotMatch",
        SIGNED_TRAILER + ",fresh,stale,403 SignatureDoesNotMatch",
        SIGNED_TRAILER + ",(?<=crc32:).{6},AAAAAA,403 SignatureDoesNotMatch",
        SIGNED_TRAILER + ",(?<=trailer-signature:).,x,403 SignatureDoesNotMatch",
        UNSIGNED_TRAILER + ",fresh,stale,400 BadDigest",
        UNSIGNED_TRAILER + ",(?<=crc32:).{6},AAAAAA,400 BadDigest",
        UNSIGNED_TRAILER + ",crc32:,crc33:,400 MalformedTrailerError",
        UNSIGNED_TRAILER + ",(?<=\\n)5(?=\\r),4,400 IncompleteBody"
    })
    void aBodyThatFailsACheckChangesNothing(String framing, String pattern, String replacement, String outcome)
            throws IOException {
        put("key", "old");
        String signed = request("PUT", "/key").body("fresh").framing(framing).sign();
        assertThat(send(signed.replaceFirst(pattern, replacement)).outcome()).isEqualTo(outcome);
        assertThat(get("key")).isEqualTo("old");
    }

    @ParameterizedTest
    @CsvSource({
        "Content-MD5: 1B2M2Y8AsgTpgAmY7PhCfg==,400 BadDigest", "Content-MD5: short,400 InvalidDigest",
        "x-amz-checksum-crc64nvme: AAAAAAAAAAA=,400 BadDigest", "x-amz-checksum-sha1: AAAA,400 InvalidRequest",
        "x-amz-checksum-xxhash64: AAAAAAAAAAA=,501 NotImplemented", "x-amz-decoded-content-length: 5,400 InvalidRequest"
    })
    void aWrongDigestInAHeaderChangesNothing(String header, String outcome) throws IOException {
        put("key", "old");
        assertThat(send(request("PUT", "/key").with(header).body("fresh")).outcome())
                .isEqualTo(outcome);
        String delete = "<Delete><Object><Key>key</Key></Object></Delete>";
        assertThat(send(request("POST", "?delete").with(header).body(delete)).outcome())
                .isEqualTo(outcome);
        assertThat(get("key")).isEqualTo("old");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UNSIGNED-PAYLOAD", SIGNED, UNSIGNED_TRAILER})
    void aBodyThatEndsEarlyChangesNothing(String framing) throws IOException {
        put("key", "old");
        String signed = request("PUT", "/key")
                .body(randomBytes(2 << 20))
                .framing(framing)
                .sign();
        try (Wire wire = connect()) {
            assertThat(wire.send(signed.substring(0, signed.length() - 1))
                            .endOutput()
                            .reply()
                            .outcome())
                    .isEqualTo("400 IncompleteBody");
        }
        assertThat(get("key")).isEqualTo("old");
    }

    @Test
    void framingIsNotAContentEncoding() throws IOException {
        send(request("PUT", "/key")
                .with("Content-Encoding: gzip")
                .body("zipped")
                .framing(UNSIGNED_TRAILER));
        Wire.Reply reply = send(request("GET", "/key"));
        assertThat(reply.body()).isEqualTo("zipped");
        assertThat(reply.headers()).containsEntry("content-encoding", "gzip");
        put("key", "plain");
        assertThat(send(request("GET", "/key")).headers()).doesNotContainKey("content-encoding");
    }

    @ParameterizedTest
    @EnumSource
    void returnsAChecksumOnlyWhenAskedAndOnlyForTheWhole(ChecksumAlgorithm algorithm) throws IOException {
        String value = Checksum.of(algorithm, algorithm.digester().finish("content".getBytes(UTF_8)))
                .text();
        send(request("PUT", "/key").with(algorithm.header() + ": " + value).body("content"));
        String mode = "x-amz-checksum-mode: ENABLED";
        assertThat(send(request("HEAD", "/key").with(mode)).headers())
                .containsEntry(algorithm.header(), value)
                .containsEntry("x-amz-checksum-type", "FULL_OBJECT");
        assertThat(send(request("GET", "/key")).headers()).doesNotContainKey(algorithm.header());
        assertThat(send(request("GET", "/key").with(mode, "Range: bytes=1-2")).headers())
                .doesNotContainKey(algorithm.header());
    }

    @Test
    void expectContinueNeitherHangsNorConfusesTheNextRequest() throws IOException {
        try (Wire wire = connect()) {
            assertThat(wire.send(request("PUT", "/empty")
                                    .with("Expect: 100-continue")
                                    .sign())
                            .reply()
                            .status())
                    .isEqualTo(100);
            assertThat(wire.reply().status()).isEqualTo(200);
            String refused = request("PUT", "/empty")
                    .with("Expect: 100-continue", "If-None-Match: *")
                    .body("never")
                    .sign();
            assertThat(wire.send(refused.replace("never", "")).reply().outcome())
                    .isEqualTo("412 PreconditionFailed");
            assertThat(wire.drain()).isZero();
        }
    }
}
