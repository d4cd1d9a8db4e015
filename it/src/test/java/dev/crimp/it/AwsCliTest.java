package dev.crimp.it;

import static dev.crimp.it.Samples.MIB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real aws-cli against a gateway whose store is in a bucket. */
class AwsCliTest {
    @TempDir
    Path home;

    private Gateway gateway;

    @BeforeEach
    void serve() throws Exception {
        assumeTrue(Program.isInstalled("aws") || System.getenv("CI") != null, "aws-cli is not installed");
        // Version 1 presigns with Signature V2 unless told otherwise.
        Files.writeString(home.resolve("aws-config"), "[default]\ns3 =\n  signature_version = s3v4\n");
        gateway = TestStore.create(TestStore.Kind.BUCKET, home).crimp.serve();
        s3("mb", "s3://backups");
    }

    @AfterEach
    void stop() {
        if (gateway != null) {
            gateway.close();
        }
    }

    @Test
    void copiesMovesPresignsAndRemovesAFileOfSeveralParts() throws Exception {
        Path dump = Files.write(home.resolve("dump.sql"), Samples.text(1, 20 * MIB));

        s3("cp", "dump.sql", "s3://backups/new/dump.sql");
        s3("mv", "s3://backups/new/dump.sql", "s3://backups/old/dump 1+1.sql");
        assertThat(s3("ls", "--recursive", "s3://backups")).hasLineCount(1).contains("20971520 old/dump 1+1.sql");

        s3("cp", "s3://backups/old/dump 1+1.sql", "copy.sql");
        assertThat(Files.mismatch(dump, home.resolve("copy.sql"))).isEqualTo(-1);
        String url = s3("presign", "s3://backups/old/dump 1+1.sql").strip();
        try (InputStream presigned = URI.create(url).toURL().openStream()) {
            assertThat(Arrays.mismatch(presigned.readAllBytes(), Files.readAllBytes(dump)))
                    .isEqualTo(-1);
        }

        s3("rm", "s3://backups/old/dump 1+1.sql");
        s3("rb", "s3://backups");
        assertThat(s3("ls")).isEmpty();
    }

    @Test
    void syncsATreeBothWays() throws Exception {
        Path tree = Files.createDirectories(home.resolve("tree/sub")).getParent();
        List<String> names = List.of("empty", "50% & <more>", "sub/a", "sub/gone");
        for (int i = 0; i < names.size(); i++) {
            Path file = Files.write(tree.resolve(names.get(i)), Samples.text(i, i * 30_000));
            // Listings drop fractions of a second, which would make a new file look changed.
            Files.setLastModifiedTime(file, FileTime.from(Instant.parse("2020-01-01T00:00:00Z")));
        }

        s3("sync", "tree", "s3://backups/tree");
        Files.delete(tree.resolve("sub/gone"));
        assertThat(s3("sync", "--delete", "--no-progress", "tree", "s3://backups/tree"))
                .isEqualToIgnoringNewLines("delete: s3://backups/tree/sub/gone");
        assertThat(s3("ls", "s3://backups/tree/")).hasLineCount(3).contains("PRE sub/");

        s3("sync", "s3://backups/tree", "copy");
        for (String name : names.subList(0, 3)) {
            assertThat(home.resolve("copy").resolve(name)).hasSameBinaryContentAs(tree.resolve(name));
        }
        assertThat(home.resolve("copy/sub/gone")).doesNotExist();
        assertThat(s3("sync", "--exact-timestamps", "s3://backups/tree", "copy"))
                .isEmpty();
    }

    private String s3(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("aws", "--endpoint-url", gateway.endpoint.toString(), "s3"));
        Collections.addAll(command, arguments);
        try (var aws = new Program(home, Clients.ENVIRONMENT, command)) {
            return aws.await().output();
        }
    }
}
