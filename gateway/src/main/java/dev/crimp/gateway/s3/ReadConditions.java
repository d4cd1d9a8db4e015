package dev.crimp.gateway.s3;

import dev.crimp.gateway.catalog.StoredObject;
import dev.crimp.gateway.error.S3Error;
import dev.crimp.gateway.error.S3Exception;
import dev.crimp.gateway.http.HttpDates;
import io.netty.handler.codec.http.HttpHeaders;
import java.time.Instant;

/** The conditional headers of a read, or with a prefix those of a copy's source, in the order of RFC 9110. */
record ReadConditions(HttpHeaders headers, String prefix) {
    /** Throws if the object is not the one that the client expects. */
    void checkExpected(StoredObject object) throws S3Exception {
        String ifMatch = headers.get(prefix + "if-match");
        Instant unmodifiedSince = HttpDates.parse(headers.get(prefix + "if-unmodified-since"));
        if (ifMatch != null
                ? !EntityTags.parse(ifMatch).matches(object.content().etag())
                : unmodifiedSince != null && isNewer(object, unmodifiedSince)) {
            throw failed();
        }
    }

    /** Whether the client says that it has this object already. */
    boolean isKnown(StoredObject object) {
        String ifNoneMatch = headers.get(prefix + "if-none-match");
        Instant modifiedSince = HttpDates.parse(headers.get(prefix + "if-modified-since"));
        return ifNoneMatch != null
                ? EntityTags.parse(ifNoneMatch).matchesWeakly(object.content().etag())
                : modifiedSince != null && !isNewer(object, modifiedSince);
    }

    /** Whether a range may be served: a client that resumes a download of an older object needs all of this one. */
    boolean allowsRange(StoredObject object) {
        String ifRange = headers.get("if-range");
        return ifRange == null
                || EntityTags.parse(ifRange).matches(object.content().etag())
                || ifRange.equals(HttpDates.format(object.modified()));
    }

    static S3Exception failed() {
        return S3Error.PRECONDITION_FAILED.because("At least one of the preconditions you specified did not hold.");
    }

    private static boolean isNewer(StoredObject object, Instant time) {
        return object.modified().getEpochSecond() > time.getEpochSecond();
    }
}
