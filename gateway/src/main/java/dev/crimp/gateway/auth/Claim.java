package dev.crimp.gateway.auth;

import com.google.common.base.Splitter;
import com.google.common.primitives.Longs;
import dev.crimp.gateway.error.S3Error;
import dev.crimp.gateway.error.S3Exception;
import dev.crimp.gateway.http.HttpDates;
import io.netty.handler.codec.http.HttpHeaders;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a request says about its own signature.
 *
 * @param scope date, region, service and terminator
 * @param lifetime of a presigned URL; null where the signature is in a header
 */
record Claim(
        String accessKey,
        List<String> scope,
        Instant time,
        @Nullable Duration lifetime,
        List<String> signedHeaders,
        String payloadHash,
        String signature) {
    static final String SIGNATURE = "X-Amz-Signature";
    static final String CONTENT_SHA256 = "x-amz-content-sha256";
    private static final Duration LONGEST_LIFETIME = Duration.ofDays(7);
    private static final Pattern CREDENTIAL = Pattern.compile("(.+)/(\\d{8}/[^/]*/[^/]*/aws4_request)");
    private static final DateTimeFormatter TIMESTAMP = DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'")
            .withZone(ZoneOffset.UTC)
            .withResolverStyle(ResolverStyle.STRICT);

    static Claim of(HttpHeaders headers, Map<String, String> query) throws S3Exception {
        String authorization = headers.get("Authorization");
        String algorithm = query.get("X-Amz-Algorithm");
        if (authorization != null && algorithm != null) {
            throw S3Error.INVALID_ARGUMENT.because("A request is signed in its headers or in its query, not in both.");
        }
        if (SignatureChain.ALGORITHM.equals(algorithm)) {
            return inQuery(headers, query);
        }
        if (authorization != null && authorization.startsWith(SignatureChain.ALGORITHM + " ")) {
            return inHeader(headers, authorization.substring(SignatureChain.ALGORITHM.length()));
        }
        if (algorithm != null
                || query.containsKey("AWSAccessKeyId")
                || (authorization != null && !authorization.isEmpty())) {
            throw S3Error.INVALID_REQUEST.because(
                    "The authorization mechanism you have provided is not supported. Please use AWS4-HMAC-SHA256.");
        }
        throw S3Error.ACCESS_DENIED.because("The request is not signed.");
    }

    /** A request that was signed for one port must mean nothing on another. */
    void checkService(String service) throws S3Exception {
        if (!scope.get(2).equals(service)) {
            S3Error malformed = lifetime == null
                    ? S3Error.AUTHORIZATION_HEADER_MALFORMED
                    : S3Error.AUTHORIZATION_QUERY_PARAMETERS_ERROR;
            throw malformed.because("This port takes signatures for the service " + service + " only.");
        }
    }

    String timestamp() {
        return TIMESTAMP.format(time);
    }

    private static Claim inHeader(HttpHeaders headers, String list) throws S3Exception {
        Map<String, String> fields;
        try {
            fields = Splitter.on(',')
                    .trimResults()
                    .withKeyValueSeparator(Splitter.on('=').limit(2))
                    .split(list);
        } catch (IllegalArgumentException e) {
            throw S3Error.AUTHORIZATION_HEADER_MALFORMED.because(
                    "The Authorization header is not a list of name=value.");
        }
        String stamp = headers.get("x-amz-date");
        Instant time = stamp == null ? HttpDates.parse(headers.get("Date")) : parseTime(stamp);
        if (time == null) {
            throw S3Error.ACCESS_DENIED.because("A signed request needs a valid x-amz-date or Date header.");
        }
        String payloadHash = headers.get(CONTENT_SHA256);
        if (payloadHash == null) {
            throw S3Error.INVALID_REQUEST.because("Missing required header for this request: " + CONTENT_SHA256);
        }
        return assemble(fields, "", time, null, payloadHash, S3Error.AUTHORIZATION_HEADER_MALFORMED);
    }

    private static Claim inQuery(HttpHeaders headers, Map<String, String> query) throws S3Exception {
        S3Error malformed = S3Error.AUTHORIZATION_QUERY_PARAMETERS_ERROR;
        Instant time = parseTime(query.getOrDefault("X-Amz-Date", ""));
        Long seconds = Longs.tryParse(query.getOrDefault("X-Amz-Expires", ""));
        if (time == null || seconds == null || seconds < 0 || seconds > LONGEST_LIFETIME.toSeconds()) {
            throw malformed.because("A presigned URL needs an X-Amz-Date, and an X-Amz-Expires of at most a week.");
        }
        String payloadHash =
                query.getOrDefault("X-Amz-Content-Sha256", headers.get(CONTENT_SHA256, Caller.UNSIGNED_PAYLOAD));
        return assemble(query, "X-Amz-", time, Duration.ofSeconds(seconds), payloadHash, malformed);
    }

    private static Claim assemble(
            Map<String, String> fields,
            String prefix,
            Instant time,
            @Nullable Duration lifetime,
            String payloadHash,
            S3Error malformed)
            throws S3Exception {
        Matcher credential = CREDENTIAL.matcher(fields.getOrDefault(prefix + "Credential", ""));
        String signedHeaders = fields.get(prefix + "SignedHeaders");
        String signature = fields.get(prefix + "Signature");
        if (!credential.matches() || signedHeaders == null || signature == null) {
            throw malformed.because(
                    "Expected SignedHeaders, Signature and Credential=KEY/DATE/REGION/SERVICE/aws4_request.");
        }
        List<String> scope = Splitter.on('/').splitToList(credential.group(2));
        if (!TIMESTAMP.format(time).startsWith(scope.getFirst())) {
            throw malformed.because("The credential's date is not the request's.");
        }
        List<String> names =
                Splitter.on(';').splitToStream(signedHeaders).distinct().toList();
        return new Claim(credential.group(1), scope, time, lifetime, names, payloadHash, signature);
    }

    private static @Nullable Instant parseTime(String stamp) {
        try {
            return TIMESTAMP.parse(stamp, Instant::from);
        } catch (DateTimeException e) {
            return null;
        }
    }
}
