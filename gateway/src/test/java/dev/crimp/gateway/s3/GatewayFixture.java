package dev.crimp.gateway.s3;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.crimp.gateway.S3Gateway;
import dev.crimp.gateway.catalog.Catalog;
import dev.crimp.gateway.http.HttpLimits;
import dev.crimp.gateway.http.Wire;
import dev.crimp.keyservice.keyfile.KeyFile;
import dev.crimp.storage.Store;
import dev.crimp.storage.blob.DirectoryBlobStore;
import dev.crimp.storage.blob.DownstreamException;
import dev.crimp.storage.blob.FaultyBlobStore;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Clock;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** A gateway on a real store in a directory, with a new bucket for each test. */
@Timeout(60)
abstract class GatewayFixture {
    private static final AtomicInteger BUCKETS = new AtomicInteger();

    static Path folder;
    static Store store;
    static Catalog catalog;
    static S3Gateway gateway;
    static S3Client s3;
    static FaultyBlobStore blobs;

    String bucket;

    @BeforeAll
    static void start() throws IOException {
        folder = Files.createTempDirectory("gateway");
        KeyFile.create(folder.resolve("key"), new SecureRandom());
        open(256 << 20);
    }

    @AfterAll
    static void stop() throws IOException {
        close();
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }

    @BeforeEach
    void createBucket() {
        bucket = "bucket-" + BUCKETS.incrementAndGet();
        s3.createBucket(b -> b.bucket(bucket));
    }

    @AfterEach
    void heal() {
        blobs.heal();
    }

    /** Makes reading or writing a container fail, while the log goes on working. */
    static void failContainers(DownstreamException.Reason reason) {
        blobs.script((_, name) -> {
            if (name.startsWith("data/")) {
                throw new DownstreamException(reason, "planned by the test", null);
            }
            return FaultyBlobStore.Fault.NONE;
        });
    }

    /** Also empties every cache. */
    static void restart(long memoryBytes) throws IOException {
        close();
        open(memoryBytes);
    }

    private static void open(long memoryBytes) throws IOException {
        var random = new SecureRandom();
        blobs = new FaultyBlobStore(new DirectoryBlobStore(folder.resolve("store")), 0);
        store = Store.open(new Store.Settings(
                blobs, KeyFile.load(folder.resolve("key"), random), folder.resolve("data"), 256 << 20, false));
        catalog = new Catalog(store.meta(), store.contents(), Clock.systemUTC(), random);
        var settings = new S3Gateway.Settings(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                Signer.CREDENTIALS,
                List.of("s3.example.test"),
                memoryBytes,
                HttpLimits.DEFAULT);
        gateway = S3Gateway.start(settings, catalog, store.contents(), Clock.systemUTC(), random);
        s3 = S3Client.builder()
                .endpointOverride(
                        URI.create("http://localhost:" + gateway.address().getPort()))
                .forcePathStyle(true)
                .region(Region.US_EAST_1)
                .credentialsProvider(() ->
                        AwsBasicCredentials.create(Signer.CREDENTIALS.accessKey(), Signer.CREDENTIALS.secretKey()))
                .build();
    }

    private static void close() throws IOException {
        s3.close();
        gateway.close();
        store.close();
    }

    /** A request for what follows the bucket in its path. */
    Signer request(String method, String rest) {
        return new Signer(method, "/" + bucket + rest);
    }

    static Wire connect() throws IOException {
        return new Wire(gateway.address());
    }

    static Wire.Reply send(Signer request) throws IOException {
        return send(request.sign());
    }

    static Wire.Reply send(String request) throws IOException {
        try (Wire wire = connect()) {
            wire.send(request);
            return request.startsWith("HEAD") ? wire.head() : wire.reply();
        }
    }

    /** Sends a request's head, and returns once the gateway has asked for a body of that length. */
    static Wire begin(Signer request, int length) throws IOException {
        String signed = request.with("Expect: 100-continue")
                .body("x".repeat(length))
                .framing("UNSIGNED-PAYLOAD")
                .sign();
        Wire wire = connect().send(signed.substring(0, signed.length() - length));
        assertThat(wire.reply().status()).isEqualTo(100);
        return wire;
    }

    /** Returns the ETag. */
    String put(String key, String bytes) {
        return s3.putObject(b -> b.bucket(bucket).key(key), bodyOf(bytes)).eTag();
    }

    String get(String key) {
        return s3.getObjectAsBytes(b -> b.bucket(bucket).key(key)).asString(ISO_8859_1);
    }

    static RequestBody bodyOf(String bytes) {
        return RequestBody.fromBytes(bytes.getBytes(ISO_8859_1));
    }

    static String randomBytes(int length) {
        byte[] bytes = new byte[length];
        new Random(length).nextBytes(bytes);
        return new String(bytes, ISO_8859_1);
    }

    static void assertRefused(String code, ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        S3Exception.class,
                        e -> assertThat(e.awsErrorDetails().errorCode()).isEqualTo(code));
    }
}
