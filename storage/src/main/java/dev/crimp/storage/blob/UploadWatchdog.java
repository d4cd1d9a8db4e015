package dev.crimp.storage.blob;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;

/** Breaks off an upload of which the connection takes nothing for too long. A socket's timeout covers only reading. */
record UploadWatchdog(SdkHttpClient client, Duration silence) implements SdkHttpClient {
    @Override
    public ExecutableHttpRequest prepareRequest(HttpExecuteRequest request) {
        return request.contentStreamProvider()
                .map(body -> watched(request, body))
                .orElseGet(() -> client.prepareRequest(request));
    }

    @Override
    public String clientName() {
        return client.clientName();
    }

    @Override
    public void close() {
        client.close();
    }

    private ExecutableHttpRequest watched(HttpExecuteRequest request, ContentStreamProvider body) {
        AtomicLong progressAt = new AtomicLong(System.nanoTime());
        ExecutableHttpRequest upload = client.prepareRequest(HttpExecuteRequest.builder()
                .request(request.httpRequest())
                .metricCollector(request.metricCollector().orElse(null))
                .contentStreamProvider(() -> noting(body.newStream(), progressAt))
                .build());
        return new ExecutableHttpRequest() {
            @Override
            public HttpExecuteResponse call() throws IOException {
                Thread watchdog = Thread.startVirtualThread(() -> abortWhenSilent(upload, progressAt));
                try {
                    return upload.call();
                } finally {
                    watchdog.interrupt();
                }
            }

            @Override
            public void abort() {
                upload.abort();
            }
        };
    }

    private void abortWhenSilent(ExecutableHttpRequest upload, AtomicLong progressAt) {
        try {
            for (Duration left = silence;
                    left.isPositive();
                    left = silence.minusNanos(System.nanoTime() - progressAt.get())) {
                Thread.sleep(left);
            }
            upload.abort();
        } catch (InterruptedException _) {
            // The upload has ended.
        }
    }

    /** The client reads the next few KiB once the socket has taken the last. */
    private static InputStream noting(InputStream body, AtomicLong progressAt) {
        return new FilterInputStream(body) {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                progressAt.set(System.nanoTime());
                return in.read(into, offset, length);
            }
        };
    }
}
