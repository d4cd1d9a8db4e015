package dev.crimp.it;

import java.io.IOException;
import java.net.URI;
import software.amazon.awssdk.services.s3.S3Client;

/** A running {@code crimp serve}. Closing it is {@code kill -9}. */
final class Gateway implements AutoCloseable {
    final Program process;
    final URI endpoint;
    final URI admin;
    final S3Client s3;
    final UserBucket bucket;

    Gateway(Program process) throws IOException, InterruptedException {
        this.process = process;
        endpoint = URI.create(process.awaitOutput("S3 endpoint +(\\S+)\n"));
        admin = URI.create(process.awaitOutput("Admin +(\\S+)\n"));
        s3 = Clients.s3(endpoint);
        bucket = new UserBucket(s3);
    }

    @Override
    public void close() {
        process.close();
        s3.close();
    }
}
