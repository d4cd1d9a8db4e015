package dev.crimp.gateway.s3;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crimp.gateway.http.Wire;
import dev.crimp.storage.blob.DownstreamException;
import dev.crimp.storage.blob.FaultyBlobStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StrainTest extends GatewayFixture {
    @ParameterizedTest
    @CsvSource({"UNAVAILABLE,503 ServiceUnavailable", "FULL,507 InsufficientStorage"})
    void aFailingDownstreamIsAStatusAndServiceResumes(DownstreamException.Reason reason, String outcome)
            throws IOException {
        put("key", "old " + reason);
        restart(256 << 20);
        failContainers(reason);
        assertThat(send(request("PUT", "/key").body("new " + reason)).outcome()).isEqualTo(outcome);
        Wire.Reply read = send(request("GET", "/key"));
        assertThat(read.outcome()).isEqualTo(outcome);
        assertThat(read.headers()).doesNotContainKey("etag");
        blobs.heal();
        assertThat(get("key")).isEqualTo("old " + reason);
        put("key", "new " + reason);
        assertThat(get("key")).isEqualTo("new " + reason);
    }

    @Test
    void damageIsAnInternalError() throws IOException {
        List<Path> sound = containers();
        put("key", randomBytes(1000));
        restart(256 << 20);
        for (Path container : containers()) {
            if (!sound.contains(container)) {
                Files.write(container, new byte[(int) Files.size(container)]);
            }
        }
        assertThat(send(request("GET", "/key")).outcome()).isEqualTo("500 InternalError");
    }

    @Test
    void anUploadForWhichThereIsNoMemoryWaitsWithItsBodyUnread() throws IOException {
        restart(12 << 20);
        String large = randomBytes(4 << 20);
        try (Wire first = begin(request("PUT", "/key"), large.length());
                Wire second = connect()) {
            second.send(request("PUT", "/key")
                    .with("Expect: 100-continue")
                    .body(large)
                    .framing("UNSIGNED-PAYLOAD")
                    .sign()
                    .replace(large, ""));
            for (int i = 0; i < 50; i++) {
                assertThat(send(request("HEAD", "/key")).status()).isEqualTo(404);
            }
            assertThat(second.isSilent()).isTrue();
            assertThat(first.send(large).reply().status()).isEqualTo(200);
            assertThat(second.reply().status()).isEqualTo(100);
            assertThat(second.send(large).reply().status()).isEqualTo(200);
        }
    }

    @Test
    void stalledLargeUploadsHoldUpNoSmallRequest() throws IOException {
        restart(20 << 20);
        int large = 4 << 20;
        try (Wire _ = begin(request("PUT", "/large"), large);
                Wire waiting = connect()) {
            waiting.send(request("PUT", "/large")
                    .body(randomBytes(large))
                    .framing("UNSIGNED-PAYLOAD")
                    .sign()
                    .replace(randomBytes(large), ""));
            for (int i = 0; i < 20; i++) {
                put("small", "content");
                assertThat(get("small")).isEqualTo("content");
                assertThat(s3.listObjectsV2(b -> b.bucket(bucket)).contents()).hasSize(1);
            }
            assertThat(waiting.isSilent()).as("still in line").isTrue();
        }
    }

    @Test
    void manyMoreLargeUploadsThanFitAllSucceed() throws Exception {
        restart(48 << 20);
        String upload = request("PUT", "/key")
                .body(randomBytes(3 << 20))
                .framing("UNSIGNED-PAYLOAD")
                .sign();
        Callable<Integer> status = () -> send(upload).status();
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            assertThat(threads.invokeAll(Collections.nCopies(64, status)))
                    .map(Future::get)
                    .containsOnly(200);
        }
    }

    @ParameterizedTest
    @CsvSource({"GET, data/", "PUT, data/", "DELETE, log/"})
    void closingInterruptsARequestThatWaitsOnTheDownstream(String method, String stalledBlobs) throws Exception {
        put("key", "old " + method);
        restart(256 << 20);
        var reached = new CountDownLatch(1);
        var resumed = new CountDownLatch(1);
        blobs.script((operation, name) -> {
            if (name.startsWith(stalledBlobs) && (operation == FaultyBlobStore.Operation.GET) == method.equals("GET")) {
                reached.countDown();
                resumed.await();
            }
            return FaultyBlobStore.Fault.NONE;
        });
        try (Wire wire = connect()) {
            wire.send(request(method, "/key")
                    .body(method.equals("PUT") ? "new" : "")
                    .sign());
            reached.await();
            assertThat(CompletableFuture.runAsync(gateway::close)).succeedsWithin(Duration.ofSeconds(15));
        } finally {
            resumed.countDown();
            restart(256 << 20);
        }
    }

    private static List<Path> containers() throws IOException {
        try (Stream<Path> files = Files.walk(folder.resolve("store"))) {
            return files.filter(file -> file.startsWith(folder.resolve("store/data")) && Files.isRegularFile(file))
                    .toList();
        }
    }
}
