package dev.crimp.gateway.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.escape.Escaper;
import com.google.common.net.PercentEscaper;
import dev.crimp.gateway.error.S3Error;
import dev.crimp.gateway.error.S3Exception;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.HexFormat;

/** Percent-encoding as S3 and its signatures use it: of UTF-8, where {@code +} is special only in a query. */
public final class PercentCoding {
    private static final Escaper COMPONENT = new PercentEscaper("-._~", false);
    private static final Escaper PATH = new PercentEscaper("-._~/", false);

    private PercentCoding() {}

    public static String encode(String text) {
        return COMPONENT.escape(text);
    }

    /** Leaves slashes as they are. */
    public static String encodePath(String text) {
        return PATH.escape(text);
    }

    /** As {@link #decode}, but a plus stands for a space. */
    public static String decodeQuery(String encoded) throws S3Exception {
        return decode(encoded.replace('+', ' '));
    }

    /** Refuses what is not UTF-8, since replacing it would give two keys one name. */
    public static String decode(String encoded) throws S3Exception {
        ByteBuffer bytes = ByteBuffer.allocate(encoded.length());
        try {
            for (int at = 0; at < encoded.length(); ) {
                boolean escaped = encoded.charAt(at) == '%';
                bytes.put((byte) (escaped ? HexFormat.fromHexDigits(encoded, at + 1, at + 3) : encoded.charAt(at)));
                at += escaped ? 3 : 1;
            }
            return UTF_8.newDecoder().decode(bytes.flip()).toString();
        } catch (CharacterCodingException | IllegalArgumentException | IndexOutOfBoundsException e) {
            throw S3Error.INVALID_URI.because("The URI is not percent-encoded UTF-8.");
        }
    }
}
