package dev.crimp.storage.blob;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import software.amazon.awssdk.core.exception.NonRetryableException;
import software.amazon.awssdk.core.exception.RetryableException;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;

/** Bounds listings and error documents, which the SDK would hold in memory at any length. */
final class ReplyBodies implements ExecutionInterceptor {
    /** A page of the longest keys that S3 allows takes under half of this. */
    private static final int LARGEST = 4 << 20;

    @Override
    public Optional<InputStream> modifyHttpResponseContent(
            Context.ModifyHttpResponse context, ExecutionAttributes attributes) {
        boolean isBlob = context.request() instanceof GetObjectRequest
                && context.httpResponse().isSuccessful();
        if (isBlob || !(context.responseBody().orElse(null) instanceof AbortableInputStream body)) {
            return context.responseBody();
        }
        // MinIO closes the connection after a 412 without saying so. Back in the pool, it would cost a later
        // request one of its attempts.
        if (context.httpResponse().statusCode() == 412) {
            body.abort();
            return Optional.of(InputStream.nullInputStream());
        }
        try (body) {
            byte[] document = body.readNBytes(LARGEST);
            if (document.length == LARGEST) {
                body.abort();
                throw NonRetryableException.create("the reply is too long for one of S3's");
            }
            return Optional.of(new ByteArrayInputStream(document));
        } catch (IOException e) {
            throw RetryableException.create("the reply broke off", e);
        }
    }
}
