package dev.crimp.gateway.s3;

import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Longs;
import dev.crimp.gateway.error.S3Error;
import dev.crimp.gateway.error.S3Exception;
import dev.crimp.reduction.recipe.ByteRange;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The byte ranges that headers ask for. */
final class Ranges {
    private static final Pattern RANGE = Pattern.compile("(?i)bytes=(\\d*)-(\\d*)");

    private Ranges() {}

    /** Null for the whole object: as in S3, a Range header that is not one valid range is ignored. */
    static @Nullable ByteRange forRead(@Nullable String header, long size) throws S3Exception {
        Matcher range = RANGE.matcher(requireNonNullElse(header, ""));
        if (!range.matches() || (range.group(1) + range.group(2)).isEmpty()) {
            return null;
        }
        boolean suffix = range.group(1).isEmpty();
        long first = suffix ? Math.max(0, size - number(range.group(2))) : number(range.group(1));
        long last = suffix ? Long.MAX_VALUE : number(range.group(2));
        if (last < first) {
            return null;
        }
        if (first >= size) {
            throw S3Error.INVALID_RANGE.because("The requested range is not satisfiable.");
        }
        return new ByteRange(first, Math.min(last, size - 1) - first + 1);
    }

    /** A copy's range has both its ends, and lies within its source. */
    static ByteRange forCopy(@Nullable String header, long size) throws S3Exception {
        if (header == null) {
            return new ByteRange(0, size);
        }
        Matcher range = RANGE.matcher(header);
        if (!range.matches()
                || range.group(1).isEmpty()
                || range.group(2).isEmpty()
                || number(range.group(2)) < number(range.group(1))) {
            throw S3Error.INVALID_ARGUMENT.because("x-amz-copy-source-range has the form bytes=first-last.");
        }
        long first = number(range.group(1));
        long last = number(range.group(2));
        if (last >= size) {
            throw S3Error.INVALID_RANGE.because("The range is not within the source's " + size + " bytes.");
        }
        return new ByteRange(first, last - first + 1);
    }

    /** No digits, or too many, are beyond every object's end. */
    private static long number(String digits) {
        return requireNonNullElse(Longs.tryParse(digits), Long.MAX_VALUE);
    }
}
