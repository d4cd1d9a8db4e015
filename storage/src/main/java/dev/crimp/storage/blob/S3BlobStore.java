package dev.crimp.storage.blob;

import com.google.common.base.CharMatcher;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.core.exception.RetryableException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.S3Object;
import software.amazon.awssdk.utils.Md5Utils;

/** Blobs as objects under a prefix of an S3 bucket. */
public final class S3BlobStore implements BlobStore {
    private final S3Client client;
    private final String bucket;
    private final String root;
    private volatile boolean singleWriter;

    private interface Call<T extends @Nullable Object> {
        T run() throws IOException;
    }

    S3BlobStore(S3Client client, String bucket, String prefix) {
        this.client = client;
        this.bucket = bucket;
        // The slash keeps the store "a" apart from the store "ab".
        String folder = CharMatcher.is('/').trimFrom(prefix);
        root = folder.isEmpty() ? "" : folder + "/";
    }

    /** Takes credentials and region from the SDK's usual places. Nothing is sent yet. */
    public static S3BlobStore connect(String bucket, String prefix, @Nullable URI endpoint) throws IOException {
        return connect(
                bucket, prefix, endpoint, DefaultCredentialsProvider.builder().build());
    }

    public static S3BlobStore connect(
            String bucket, String prefix, @Nullable URI endpoint, AwsCredentialsProvider credentials)
            throws IOException {
        return new S3BlobStore(S3Clients.create(endpoint, credentials, S3Clients.SILENCE), bucket, prefix);
    }

    @Override
    public void put(String name, byte[] content) throws IOException {
        upload(name, content, null);
    }

    @Override
    public boolean create(String name, byte[] content) throws IOException {
        return singleWriter ? get(name, 0, 1) == null && upload(name, content, null) : upload(name, content, "*");
    }

    @Override
    public void assumeSingleWriter() {
        singleWriter = true;
    }

    @Override
    public byte @Nullable [] get(String name, long offset, int length) throws IOException {
        // HTTP has no empty range.
        return download(name, "bytes=" + offset + "-" + (offset + Math.max(length, 1) - 1), offset, length);
    }

    @Override
    public void list(String prefix, Visitor visitor) throws IOException {
        call("list", prefix, () -> {
            for (S3Object object : client.listObjectsV2Paginator(
                            request -> request.bucket(bucket).prefix(root + prefix))
                    .contents()) {
                boolean folderMarker = object.key().endsWith("/");
                if (!folderMarker && !visitor.visit(new Listed(object.key().substring(root.length()), object.size()))) {
                    return false;
                }
            }
            return true;
        });
    }

    @Override
    public void delete(String name) throws IOException {
        call("delete", name, () -> {
            try {
                client.deleteObject(request -> request.bucket(bucket).key(root + name));
                return true;
            } catch (S3Exception e) {
                if (S3Errors.isAbsent(e)) {
                    return false;
                }
                throw e;
            }
        });
    }

    @Override
    public void close() {
        client.close();
    }

    @Override
    public String toString() {
        return "s3://" + bucket + "/" + root;
    }

    private boolean upload(String name, byte[] content, @Nullable String ifNoneMatch) throws IOException {
        RequestBody body = RequestBody.fromContentProvider(
                ContentStreamProvider.fromByteArrayUnsafe(content), content.length, "application/octet-stream");
        return call("write", name, () -> {
            try {
                client.putObject(
                        request -> request.bucket(bucket)
                                .key(root + name)
                                .ifNoneMatch(ifNoneMatch)
                                // The digest that servers have in common, and one that Object Lock accepts.
                                .contentMD5(Md5Utils.md5AsBase64(content)),
                        body);
                return true;
            } catch (S3Exception e) {
                if (ifNoneMatch != null && e.statusCode() == 412) {
                    return false;
                }
                throw e;
            }
        });
    }

    private byte @Nullable [] download(String name, String range, long offset, int length) throws IOException {
        return this.<byte @Nullable []>call("read", name, () -> {
            try {
                return client.getObject(
                        request -> request.bucket(bucket).key(root + name).range(range),
                        (response, body) -> readBody(response, body, offset, length));
            } catch (S3Exception e) {
                if (e.statusCode() == 416) {
                    return new byte[0];
                }
                if (S3Errors.isAbsent(e)) {
                    return null;
                }
                throw e;
            }
        });
    }

    private static byte[] readBody(GetObjectResponse response, AbortableInputStream body, long offset, int length) {
        try {
            // A server may answer a range with the whole object.
            byte[] content =
                    readRange(body, response.contentLength(), response.contentRange() == null ? offset : 0, length);
            if (body.read() >= 0) {
                // Closing would download the rest.
                body.abort();
            }
            return content;
        } catch (IOException e) {
            throw RetryableException.create("the reply broke off", e);
        }
    }

    private static byte[] readRange(InputStream body, @Nullable Long size, long skip, int length) throws IOException {
        if (size == null) {
            body.skipNBytes(skip);
            return body.readNBytes(length);
        }
        byte[] content = new byte[Math.clamp(size - skip, 0, length)];
        body.skipNBytes(Math.min(skip, size));
        if (body.readNBytes(content, 0, content.length) < content.length) {
            throw new EOFException("the reply ends early");
        }
        return content;
    }

    private <T extends @Nullable Object> T call(String verb, String name, Call<T> call) throws IOException {
        try {
            return call.run();
        } catch (SdkException e) {
            throw S3Errors.explain(verb + " " + this + name, e);
        }
    }
}
