package dev.crimp.keyservice.keyfile;

import com.google.common.base.CharMatcher;
import dev.crimp.reduction.seal.Secret;
import java.io.IOException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A key as one line that survives editors, mail and retyping, with a checksum that tells a typo from a wrong key. */
final class KeyText {
    private static final String PREFIX = "crimp-key-";
    private static final Pattern KEY = Pattern.compile(PREFIX + "([0-9a-f]{64})-([0-9a-f]{8})");
    /** Also a key that is mistyped or cut, or lacks its prefix. */
    private static final Pattern MUCH_OF_A_KEY =
            Pattern.compile(PREFIX + "\\w{24}|[0-9a-f]{64}-[0-9a-f]{8}", Pattern.CASE_INSENSITIVE);

    private static final HexFormat HEX = HexFormat.of();

    private KeyText() {}

    static String format(Secret secret) {
        return PREFIX + HEX.formatHex(secret.reveal()) + "-" + checksum(secret) + "\n";
    }

    static boolean appearsIn(String text) {
        return MUCH_OF_A_KEY.matcher(CharMatcher.whitespace().removeFrom(text)).find();
    }

    /** No error quotes the text, which may be most of a key. */
    static Secret parse(String text) throws IOException {
        // Drops white space, byte order marks and the zero bytes of UTF-16.
        String visible = CharMatcher.inRange('!', '~').retainFrom(text).toLowerCase(Locale.ROOT);
        if (!visible.startsWith(PREFIX)) {
            throw new IOException("it does not start with " + PREFIX + "; use a file made by `crimp key new`");
        }
        Matcher parts = KEY.matcher(visible);
        if (parts.matches()) {
            Secret secret = new Secret(HEX.parseHex(parts.group(1)));
            if (checksum(secret).equals(parts.group(2))) {
                return secret;
            }
        }
        throw new IOException("the key fails its checksum, so it was mistyped or cut; compare it with your other copy");
    }

    private static String checksum(Secret secret) {
        return HEX.formatHex(secret.derive("crimp key file checksum", new byte[0], 4));
    }
}
