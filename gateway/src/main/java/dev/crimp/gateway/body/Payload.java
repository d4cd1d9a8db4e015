package dev.crimp.gateway.body;

import static java.util.Objects.requireNonNullElse;

import com.google.common.io.ByteStreams;
import com.google.common.primitives.Longs;
import dev.crimp.gateway.auth.Caller;
import dev.crimp.gateway.checksum.Checksum;
import dev.crimp.gateway.checksum.ChecksumAlgorithm;
import dev.crimp.gateway.error.S3Error;
import dev.crimp.gateway.error.S3Exception;
import io.netty.handler.codec.http.HttpHeaders;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A request's body without its framing, and all that the request claims about it. Making one reads nothing. */
public final class Payload {
    private static final long SIZE_LIMIT = 5L << 40;
    private static final String DECODED_LENGTH = "x-amz-decoded-content-length";

    private final InputStream content;
    private final @Nullable Long length;
    private final @Nullable String md5;
    private final @Nullable Checksum checksum;
    private final @Nullable ChecksumAlgorithm algorithm;

    /** The checksum is the one among the headers, unless that is about something other than the body. */
    public Payload(InputStream raw, HttpHeaders headers, Caller caller, @Nullable Checksum checksum)
            throws S3Exception {
        Framing framing = Framing.of(caller);
        ChecksumAlgorithm trailer = trailerAlgorithm(headers);
        if (framing.hasTrailer() != (trailer != null) || (!framing.isChunked() && headers.contains(DECODED_LENGTH))) {
            throw S3Error.INVALID_REQUEST.because("The headers disagree about the body's framing.");
        }
        if (trailer != null && checksum != null) {
            throw S3Error.INVALID_REQUEST.because("A body's checksum is in a header or in the trailer, not in both.");
        }
        this.checksum = checksum;
        content = framing.open(raw, caller, trailer);
        algorithm = checksum != null ? checksum.algorithm() : trailer;
        length = length(headers.get(framing.isChunked() ? DECODED_LENGTH : "Content-Length"));
        md5 = md5(headers.get("Content-MD5"));
    }

    /** The announced size, or else the largest that is allowed. */
    public long sizeBound() {
        return requireNonNullElse(length, SIZE_LIMIT);
    }

    /** Of the checksum that comes with the body, if one does. */
    public @Nullable ChecksumAlgorithm algorithm() {
        return algorithm;
    }

    /** Whether the announced size is over the limit. */
    boolean exceeds(int limit) {
        return length != null && length > limit;
    }

    /** Whatever the intake has passed on is worthless unless this returns. */
    Digests drainInto(Intake intake) throws IOException {
        intake.readFrom(ByteStreams.limit(content, sizeBound() + 1));
        Digests actual = intake.finish();
        check(actual);
        return actual;
    }

    private void check(Digests actual) throws S3Exception {
        if (length != null && actual.size() != length) {
            throw S3Error.INCOMPLETE_BODY.because("The body is not of the announced length.");
        }
        checkSize(actual.size());
        if (md5 != null && !md5.equals(actual.md5())) {
            throw S3Error.BAD_DIGEST.because("The body does not match its Content-MD5.");
        }
        Checksum claimed = checksum == null && content instanceof ChunkedBody chunked ? chunked.trailer() : checksum;
        if (claimed != null && !claimed.equals(actual.checksum())) {
            throw S3Error.BAD_DIGEST.because("The body does not match its " + claimed.algorithm() + " checksum.");
        }
    }

    private static @Nullable ChecksumAlgorithm trailerAlgorithm(HttpHeaders headers) throws S3Exception {
        String name = headers.get("x-amz-trailer");
        return name == null
                ? null
                : ChecksumAlgorithm.named(name.replaceFirst("(?i)^" + ChecksumAlgorithm.HEADER_PREFIX, ""));
    }

    private static @Nullable Long length(@Nullable String header) throws S3Exception {
        if (header == null) {
            return null;
        }
        Long length = Longs.tryParse(header);
        if (length == null || length < 0) {
            throw S3Error.INVALID_ARGUMENT.because("The body's length is not a number.");
        }
        checkSize(length);
        return length;
    }

    private static void checkSize(long size) throws S3Exception {
        if (size > SIZE_LIMIT) {
            throw S3Error.ENTITY_TOO_LARGE.because("One request's body is limited to 5 TiB.");
        }
    }

    private static @Nullable String md5(@Nullable String header) throws S3Exception {
        if (header == null) {
            return null;
        }
        byte[] md5 = Checksum.decode(header, 16);
        if (md5 == null) {
            throw S3Error.INVALID_DIGEST.because("Content-MD5 is not the Base64 of an MD5.");
        }
        return HexFormat.of().formatHex(md5);
    }
}
