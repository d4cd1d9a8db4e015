package dev.crimp.gateway.catalog;

import dev.crimp.gateway.error.S3Error;
import dev.crimp.gateway.error.S3Exception;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What must be true of the object that a write replaces, at the moment when it does.
 *
 * @param ifMatch a test of its ETag
 */
public record WriteCondition(@Nullable Predicate<String> ifMatch, boolean ifAbsent) {
    boolean isEmpty() {
        return ifMatch == null && !ifAbsent;
    }

    void check(@Nullable StoredObject existing) throws S3Exception {
        if (existing == null) {
            if (ifMatch != null) {
                throw ObjectCatalog.noSuchKey();
            }
        } else if (ifAbsent
                || (ifMatch != null && !ifMatch.test(existing.content().etag()))) {
            throw S3Error.PRECONDITION_FAILED.because("The object that this write would replace fails its condition.");
        }
    }
}
