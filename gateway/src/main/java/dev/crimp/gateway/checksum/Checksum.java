package dev.crimp.gateway.checksum;

import static java.util.Objects.requireNonNullElse;

import dev.crimp.gateway.error.S3Error;
import dev.crimp.gateway.error.S3Exception;
import io.netty.handler.codec.http.HttpHeaders;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A checksum of content or, if composite, of the checksums of its parts.
 *
 * @param parts how many a composite checksum covers, else 0
 */
public record Checksum(ChecksumAlgorithm algorithm, String base64, int parts) {
    private static final Pattern TEXT = Pattern.compile("([A-Za-z0-9+/]+={0,2})(?:-([1-9]\\d{0,5}))?");

    public static Checksum of(ChecksumAlgorithm algorithm, byte[] value) {
        return new Checksum(algorithm, Base64.getEncoder().encodeToString(value), 0);
    }

    public static Checksum parse(ChecksumAlgorithm algorithm, String text) throws S3Exception {
        Matcher matcher = TEXT.matcher(text);
        byte[] value = matcher.matches() ? decode(matcher.group(1), algorithm.size()) : null;
        if (value == null) {
            throw S3Error.INVALID_REQUEST.because("The value for " + algorithm.header() + " is invalid.");
        }
        return of(algorithm, value).over(Integer.parseInt(requireNonNullElse(matcher.group(2), "0")));
    }

    /** The checksum that a request's headers give, if any. */
    public static @Nullable Checksum in(HttpHeaders headers) throws S3Exception {
        Checksum found = null;
        for (Map.Entry<String, String> header : headers) {
            String name = header.getKey().toLowerCase(Locale.ROOT);
            if (!name.startsWith(ChecksumAlgorithm.HEADER_PREFIX)) {
                continue;
            }
            String suffix = name.substring(ChecksumAlgorithm.HEADER_PREFIX.length());
            if (!Set.of("algorithm", "type", "mode").contains(suffix)) {
                if (found != null) {
                    throw S3Error.INVALID_REQUEST.because("A request has at most one x-amz-checksum- header.");
                }
                found = parse(ChecksumAlgorithm.named(suffix), header.getValue());
            }
        }
        return found;
    }

    /** Null unless the text is Base64 of exactly {@code size} bytes. */
    public static byte @Nullable [] decode(String base64, int size) {
        try {
            byte[] value = Base64.getDecoder().decode(base64);
            return value.length == size ? value : null;
        } catch (IllegalArgumentException e) {
            return null;
        }
    }

    /** As headers and XML write it. */
    public String text() {
        return parts == 0 ? base64 : base64 + "-" + parts;
    }

    public ChecksumScheme scheme() {
        return new ChecksumScheme(algorithm, parts > 0);
    }

    /** Whether a client that states {@code claimed} means this one. It may leave the count of parts out. */
    public boolean satisfies(Checksum claimed) {
        return equals(claimed) || over(0).equals(claimed);
    }

    Checksum over(int count) {
        return new Checksum(algorithm, base64, count);
    }

    byte[] value() {
        return Base64.getDecoder().decode(base64);
    }
}
