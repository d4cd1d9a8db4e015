package dev.crimp.storage.blob;

import java.io.InputStream;
import java.util.Optional;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.http.Abortable;

/**
 * MinIO closes the connection after a 412 without saying so. Back in the pool, each such connection would cost a later
 * request one of its attempts.
 */
final class DropRefusedConnection implements ExecutionInterceptor {
    @Override
    public Optional<InputStream> modifyHttpResponseContent(
            Context.ModifyHttpResponse context, ExecutionAttributes attributes) {
        if (context.httpResponse().statusCode() == 412
                && context.responseBody().orElse(null) instanceof Abortable body) {
            body.abort();
            return Optional.of(InputStream.nullInputStream());
        }
        return context.responseBody();
    }
}
