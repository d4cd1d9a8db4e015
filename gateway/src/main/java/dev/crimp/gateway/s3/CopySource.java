package dev.crimp.gateway.s3;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import dev.crimp.gateway.catalog.Content;
import dev.crimp.gateway.catalog.ObjectName;
import dev.crimp.gateway.catalog.StoredObject;
import dev.crimp.gateway.error.S3Error;
import dev.crimp.gateway.error.S3Exception;
import dev.crimp.gateway.http.PercentCoding;
import java.io.IOException;
import java.util.List;

/** The object that a request copies from, and its conditions on that. */
record CopySource(ObjectName name, ReadConditions conditions) {
    static CopySource of(S3Request request) throws IOException {
        List<String> sides =
                Splitter.on("?versionId=").limit(2).splitToList(requireNonNull(request.header("x-amz-copy-source")));
        Unsupported.checkVersion(sides.size() == 2 ? sides.getLast() : null);
        // Unlike a path, this header is encoded as a query is: s5cmd writes a space in it as a plus.
        Address address = Address.inPath(PercentCoding.decodeQuery(sides.getFirst()));
        if (address.scope() != Address.Scope.OBJECT) {
            throw S3Error.INVALID_ARGUMENT.because("x-amz-copy-source has the form bucket/key.");
        }
        return new CopySource(
                request.access().object(address), new ReadConditions(request.headers(), "x-amz-copy-source-"));
    }

    /** The source's content, if it meets the conditions. */
    Content check(StoredObject source) throws S3Exception {
        conditions.checkExpected(source);
        if (conditions.isKnown(source)) {
            throw ReadConditions.failed();
        }
        return source.content();
    }
}
