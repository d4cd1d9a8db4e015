package dev.crimp.gateway.s3;

import dev.crimp.gateway.error.S3Error;
import dev.crimp.gateway.error.S3Exception;
import dev.crimp.gateway.http.PercentCoding;
import dev.crimp.gateway.xml.XmlWriter;
import org.jspecify.annotations.Nullable;

/** How a listing writes keys: as they are, or percent-encoded so that any XML parser takes them. */
record KeyEncoding(boolean url) {
    static KeyEncoding of(S3Request request) throws S3Exception {
        String type = request.parameter("encoding-type");
        if (!type.isEmpty() && !type.equalsIgnoreCase("url")) {
            throw S3Error.INVALID_ARGUMENT.because("The only encoding-type is url.");
        }
        return new KeyEncoding(!type.isEmpty());
    }

    @Nullable
    String apply(@Nullable String key) {
        return url && key != null ? PercentCoding.encodePath(key) : key;
    }

    XmlWriter declare(XmlWriter xml) {
        return xml.field("EncodingType", url ? "url" : null);
    }
}
