package dev.crimp.gateway.s3;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import dev.crimp.gateway.checksum.ChecksumAlgorithm;
import dev.crimp.gateway.error.S3Error;
import dev.crimp.gateway.error.S3Exception;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpHeaders;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Brings a request's headers into one form, so that no check sees another value than the handler does. */
final class RequestHeaders {
    /** The AWS SDK for JavaScript presigns the CRC32 of an empty body, whatever the URL will be used to send. */
    private static final Map.Entry<String, String> PLACEHOLDER =
            Map.entry(ChecksumAlgorithm.CRC32.header(), "AAAAAA==");

    private static final CharMatcher CONTROL =
            CharMatcher.inRange('\0', '\u001f').or(CharMatcher.is('\u007f'));

    private RequestHeaders() {}

    /** Joins repeated headers as signatures do, and adds the {@code x-amz-} parameters, which presigners make of headers. */
    static HttpHeaders gather(HttpHeaders sent, Map<String, String> query) throws S3Exception {
        var joined = new HashMap<String, String>();
        for (Map.Entry<String, String> header : sent) {
            joined.merge(
                    header.getKey().toLowerCase(Locale.ROOT), header.getValue(), (first, next) -> first + "," + next);
        }
        for (Map.Entry<String, String> parameter : query.entrySet()) {
            String name = parameter.getKey().toLowerCase(Locale.ROOT);
            if (name.startsWith("x-amz-") && !parameter.equals(PLACEHOLDER)) {
                String value = valueOf(parameter.getValue());
                if (!joined.computeIfAbsent(name, _ -> value).equals(value)) {
                    throw S3Error.INVALID_ARGUMENT.because("The query and the headers disagree about " + name + ".");
                }
            }
        }
        var headers = new DefaultHttpHeaders();
        try {
            joined.forEach(headers::set);
        } catch (IllegalArgumentException e) {
            throw S3Error.INVALID_ARGUMENT.because("An x-amz- parameter cannot be a header.");
        }
        return headers;
    }

    /** Text from a query as a header's value, which has one char for each byte. */
    static String valueOf(String text) throws S3Exception {
        if (CONTROL.matchesAnyOf(text)) {
            throw S3Error.INVALID_ARGUMENT.because("A header's value cannot have control characters.");
        }
        return new String(text.strip().getBytes(UTF_8), ISO_8859_1);
    }
}
