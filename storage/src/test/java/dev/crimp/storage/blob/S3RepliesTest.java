package dev.crimp.storage.blob;

import static dev.crimp.storage.blob.ScriptedServer.error;
import static dev.crimp.storage.blob.ScriptedServer.reply;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpHandler;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.storage.blob.DownstreamException.Reason;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The contract runs against a real server in the integration tests. These are the replies that one does not give. */
class S3RepliesTest {
    private static final byte[] ABC = "abc".getBytes(UTF_8);

    private ScriptedServer server;
    private S3BlobStore blobs;

    @BeforeEach
    void connect() throws IOException {
        server = new ScriptedServer();
        blobs = server.connect("/my/store/");
    }

    @AfterEach
    void close() {
        blobs.close();
        server.close();
    }

    @Test
    void uploadsAPlainBodyWithItsMd5() throws IOException {
        server.answer(reply(200, ""));
        assertThat(blobs.create("log/1", ABC)).isTrue();

        ScriptedServer.Request request = server.requests.getFirst();
        assertThat(request.line()).isEqualTo("PUT /bucket/my/store/log/1");
        assertThat(request.body().copy()).isEqualTo(ABC);
        assertThat(request.headers().getFirst("Content-MD5")).isEqualTo("kAFQmDzST7DWlj99KOF/cg==");
        assertThat(request.headers().getFirst("If-None-Match")).isEqualTo("*");
        assertThat(request.headers().keySet()).noneMatch(name -> name.matches("(?i).*(checksum|trailer|expect).*"));
    }

    @Test
    void aConflictIsRetriedUntilTheRaceIsDecided() throws IOException {
        server.answer(error(409, "ConditionalRequestConflict"), error(412, "PreconditionFailed"));
        assertThat(blobs.create("a", ABC)).isFalse();
        server.answer(error(409, "ConditionalRequestConflict"), error(400, "BadDigest"), reply(200, ""));
        assertThat(blobs.create("a", ABC)).isTrue();
        assertThat(server.requests.getLast().body().copy()).isEqualTo(ABC);
    }

    @Test
    void aBodyThatBreaksOffIsFetchedAgain() throws IOException {
        HttpHandler broken = exchange -> {
            exchange.sendResponseHeaders(200, 3);
            exchange.getResponseBody().write('a');
            exchange.getResponseBody().flush();
        };
        server.answer(broken, reply(200, "abc"));
        assertThat(blobs.get("a")).isEqualTo(ABC);
        server.answer(broken);
        assertThatThrownBy(() -> blobs.get("a")).isInstanceOf(DownstreamException.class);
    }

    @Test
    void aRangeIsCutFromAWholeObject() throws IOException {
        server.answer(reply(200, "01abc5"));
        assertThat(blobs.get("a", 2, 3)).isEqualTo(ABC);
        assertThat(blobs.get("a", 7, 3)).isEmpty();
    }

    @Test
    @Timeout(60)
    void anEndlessReplyIsBrokenOff() throws IOException {
        server.answer(endless(200));
        assertThat(blobs.get("a", 2, 3)).hasSize(3);
        assertThatThrownBy(() -> blobs.get("a")).isInstanceOf(DamageException.class);
        assertThatThrownBy(() -> blobs.list("", _ -> true)).hasMessageContaining("too long");
        server.answer(endless(403));
        assertThatThrownBy(() -> blobs.get("a")).hasMessageContaining("too long");
    }

    @Test
    void listingKeepsToItsFolderAndSkipsFolderMarkers() throws IOException {
        server.answer(reply(200, """
                <ListBucketResult>
                <Contents><Key>my/store/</Key><Size>0</Size></Contents>
                <Contents><Key>my/store/config</Key><Size>3</Size></Contents>
                </ListBucketResult>"""));
        List<BlobStore.Listed> listed = new ArrayList<>();
        blobs.list("", listed::add);
        assertThat(listed).containsExactly(new BlobStore.Listed("config", 3));
        assertThat(server.requests.getFirst().line()).endsWith("prefix=my%2Fstore%2F");
    }

    @Test
    void aSingleWriterLooksAndThenWritesWithoutACondition() throws IOException {
        blobs.assumeSingleWriter();
        server.answer(error(404, "NoSuchKey"), reply(200, ""));
        assertThat(blobs.create("a", ABC)).isTrue();
        assertThat(server.requests.getLast().headers().getFirst("If-None-Match"))
                .isNull();

        server.answer(reply(200, "a"));
        assertThat(blobs.create("a", ABC)).isFalse();
        assertThat(server.requests).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({
        "404, NoSuchBucket, REFUSED, create the bucket",
        "404, '', REFUSED, check the endpoint",
        "403, InvalidAccessKeyId, REFUSED, check the credentials",
        "301, PermanentRedirect, REFUSED, AWS_REGION",
        "501, NotImplemented, REFUSED, --single-writer",
        "403, QuotaExceeded, FULL, quota",
        "507, XMinioStorageFull, FULL, free some space",
        "500, InternalError, UNAVAILABLE, try again"
    })
    void anErrorIsNeverAbsenceAndSaysWhatToDo(int status, String code, Reason reason, String remedy) {
        server.answer(error(status, code));
        assertThatThrownBy(() -> blobs.get("a"))
                .isInstanceOfSatisfying(
                        DownstreamException.class, e -> assertThat(e.reason()).isEqualTo(reason))
                .hasMessageContainingAll("s3://bucket/my/store/a", remedy)
                .hasMessageNotContaining("\n");
    }

    private static HttpHandler endless(int status) {
        return exchange -> {
            exchange.sendResponseHeaders(status, 0);
            byte[] spaces = " ".repeat(1 << 16).getBytes(UTF_8);
            while (true) {
                exchange.getResponseBody().write(spaces);
            }
        };
    }
}
