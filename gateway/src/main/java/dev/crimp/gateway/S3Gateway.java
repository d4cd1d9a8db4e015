package dev.crimp.gateway;

import dev.crimp.gateway.auth.Authenticator;
import dev.crimp.gateway.auth.Credentials;
import dev.crimp.gateway.body.Transfers;
import dev.crimp.gateway.catalog.Catalog;
import dev.crimp.gateway.http.HttpLimits;
import dev.crimp.gateway.http.HttpServer;
import dev.crimp.gateway.http.MemoryBudget;
import dev.crimp.gateway.s3.S3Handler;
import dev.crimp.storage.content.ContentStore;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.random.RandomGenerator;

/** The S3 endpoint of a store. */
public final class S3Gateway implements Closeable {
    /** Half of what aws-cli waits on a silent socket, so that it sees the refusal. */
    private static final Duration MEMORY_PATIENCE = Duration.ofSeconds(30);

    /**
     * How to serve.
     *
     * @param domains besides {@code localhost}, those under which a host name names a bucket
     * @param memoryBytes shared by the requests at work, of which a large upload or download takes 10 MiB
     */
    public record Settings(
            InetSocketAddress address,
            Credentials credentials,
            List<String> domains,
            long memoryBytes,
            HttpLimits limits) {}

    private final HttpServer server;
    private final ExecutorService md5Threads;

    private S3Gateway(HttpServer server, ExecutorService md5Threads) {
        this.server = server;
        this.md5Threads = md5Threads;
    }

    /** The catalog and the contents are those of one store, which the caller closes after the gateway. */
    public static S3Gateway start(
            Settings settings, Catalog catalog, ContentStore contents, InstantSource clock, RandomGenerator random)
            throws IOException {
        // MD5 computes without blocking, and as a virtual thread it would keep requests from their carriers.
        ExecutorService md5Threads = Executors.newCachedThreadPool(
                Thread.ofPlatform().name("md5-", 0).daemon().factory());
        var memory = new MemoryBudget(settings.memoryBytes(), MEMORY_PATIENCE);
        var handler = new S3Handler(
                new Authenticator(settings.credentials(), "s3", clock),
                settings.domains(),
                catalog,
                new Transfers(contents, memory, md5Threads),
                memory,
                clock,
                random);
        return new S3Gateway(HttpServer.start(settings.address(), settings.limits(), handler), md5Threads);
    }

    public InetSocketAddress address() {
        return server.address();
    }

    /** Cuts off the requests at work, and returns once none uses the store. */
    @Override
    public void close() {
        server.close();
        md5Threads.close();
    }
}
