package dev.crimp.gateway.catalog;

import com.google.common.base.Utf8;
import dev.crimp.gateway.error.S3Error;
import dev.crimp.gateway.error.S3Exception;

/** A key in a bucket. The key is opaque text, never a path. */
public record ObjectName(Bucket bucket, String key) {
    private static final int KEY_LIMIT = 1024;

    public static ObjectName of(Bucket bucket, String key) throws S3Exception {
        if (key.isEmpty()) {
            throw S3Error.INVALID_ARGUMENT.because("A key is not empty.");
        }
        if (Utf8.encodedLength(key) > KEY_LIMIT) {
            throw S3Error.KEY_TOO_LONG_ERROR.because("A key is at most " + KEY_LIMIT + " bytes of UTF-8.");
        }
        return new ObjectName(bucket, key);
    }
}
