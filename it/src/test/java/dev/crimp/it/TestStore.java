package dev.crimp.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Object;

/** A new store with its key file, and access to its blobs behind the gateway's back. */
abstract class TestStore {
    enum Kind {
        DIRECTORY,
        BUCKET
    }

    /** Set up to serve this store. */
    final Crimp crimp;

    private TestStore(Path home, Map<String, String> location) throws IOException, InterruptedException {
        crimp = Crimp.in(home).with(location).with("CRIMP_KEY_FILE", "key").with("CRIMP_DATA", "data");
        crimp.run("key", "new", "key").output();
    }

    static TestStore create(Kind kind, Path home) throws IOException, InterruptedException {
        return switch (kind) {
            case DIRECTORY -> new InDirectory(home);
            case BUCKET ->
                new InBucket(home, Downstream.shared(), Downstream.shared().newBucket());
        };
    }

    abstract NavigableMap<String, byte[]> blobs() throws IOException;

    abstract void overwrite(String name, byte[] content) throws IOException;

    /** Leaves only the store and the key file. */
    void deleteData() throws IOException {
        MoreFiles.deleteRecursively(crimp.home().resolve("data"), RecursiveDeleteOption.ALLOW_INSECURE);
    }

    private static final class InDirectory extends TestStore {
        private final Path root;

        InDirectory(Path home) throws IOException, InterruptedException {
            super(home, Map.of("CRIMP_STORE", "store"));
            root = home.resolve("store");
        }

        @Override
        NavigableMap<String, byte[]> blobs() throws IOException {
            NavigableMap<String, byte[]> blobs = new TreeMap<>();
            try (Stream<Path> files = Files.walk(root)) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    blobs.put(root.relativize(file).toString(), Files.readAllBytes(file));
                }
            }
            return blobs;
        }

        @Override
        void overwrite(String name, byte[] content) throws IOException {
            Files.write(root.resolve(name), content);
        }
    }

    private static final class InBucket extends TestStore {
        private static final String PREFIX = "some/prefix/";

        private final S3Client s3;
        private final String bucket;

        InBucket(Path home, Downstream downstream, String bucket) throws IOException, InterruptedException {
            super(home, settings(downstream, bucket));
            this.s3 = downstream.s3();
            this.bucket = bucket;
        }

        private static Map<String, String> settings(Downstream downstream, String bucket) {
            var settings = new HashMap<>(Clients.ENVIRONMENT);
            settings.put("CRIMP_STORE", "s3://" + bucket + "/" + PREFIX);
            settings.put("CRIMP_STORE_ENDPOINT", downstream.endpoint().toString());
            return settings;
        }

        @Override
        NavigableMap<String, byte[]> blobs() {
            NavigableMap<String, byte[]> blobs = new TreeMap<>();
            for (S3Object blob :
                    s3.listObjectsV2Paginator(request -> request.bucket(bucket)).contents()) {
                assertThat(blob.key()).startsWith(PREFIX);
                byte[] content = s3.getObjectAsBytes(
                                request -> request.bucket(bucket).key(blob.key()))
                        .asByteArray();
                blobs.put(blob.key().substring(PREFIX.length()), content);
            }
            return blobs;
        }

        @Override
        void overwrite(String name, byte[] content) {
            s3.putObject(request -> request.bucket(bucket).key(PREFIX + name), RequestBody.fromBytes(content));
        }
    }
}
