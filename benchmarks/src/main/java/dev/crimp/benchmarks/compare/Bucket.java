package dev.crimp.benchmarks.compare;

import java.io.IOException;
import java.time.Duration;
import java.util.Collections;

/** The bucket that takes the corpus on an S3 server. */
record Bucket(Workbench bench, String endpoint, String name) {
    /** How files go in. They always come out through curl. */
    enum Uploader {
        /** One unsigned PUT per file, which costs the client next to nothing. */
        CURL,
        /** {@code aws s3 cp}: parts of 8 MiB in parallel. */
        AWS
    }

    Bucket(Workbench bench, String endpoint) {
        this(bench, endpoint, "corpus");
    }

    Bucket named(String other) {
        return new Bucket(bench, endpoint, other);
    }

    Duration fill(Corpus corpus, Uploader uploader) throws IOException, InterruptedException {
        bench.time(curl("", "--request", "PUT"));
        Duration total = Duration.ZERO;
        for (int version = 0; version < corpus.files().size(); version++) {
            String file = corpus.files().get(version).toString();
            total = total.plus(bench.time(
                    switch (uploader) {
                        case CURL -> curl("/" + version, "--upload-file", file);
                        case AWS -> awsCopy(file, "/" + version);
                    }));
        }
        return total;
    }

    Duration readBack(Corpus corpus) throws IOException, InterruptedException {
        Duration total = Duration.ZERO;
        for (int version = 0; version < corpus.files().size(); version++) {
            total = total.plus(
                    bench.timeReading(curl("/" + version), corpus.files().get(version)));
        }
        bench.checkReads();
        return total;
    }

    private ProcessBuilder curl(String path, String... options) {
        ProcessBuilder curl = bench.command("curl", "--disable", "--silent", "--show-error", "--fail", "--globoff");
        Collections.addAll(curl.command(), "--aws-sigv4", "aws:amz:us-east-1:s3");
        Collections.addAll(curl.command(), "--user", Workbench.ACCESS_KEY + ":" + Workbench.SECRET_KEY);
        Collections.addAll(curl.command(), "--header", "x-amz-content-sha256: UNSIGNED-PAYLOAD");
        Collections.addAll(curl.command(), options);
        curl.command().add(endpoint + "/" + name + path);
        return curl;
    }

    private ProcessBuilder awsCopy(String file, String path) {
        ProcessBuilder aws = bench.command(
                "aws", "--endpoint-url", endpoint, "s3", "cp", "--no-progress", file, "s3://" + name + path);
        aws.environment().put("AWS_ACCESS_KEY_ID", Workbench.ACCESS_KEY);
        aws.environment().put("AWS_SECRET_ACCESS_KEY", Workbench.SECRET_KEY);
        aws.environment().put("AWS_CONFIG_FILE", "none");
        return aws;
    }
}
