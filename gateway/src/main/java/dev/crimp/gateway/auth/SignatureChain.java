package dev.crimp.gateway.auth;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import dev.crimp.gateway.error.S3Error;
import dev.crimp.gateway.error.S3Exception;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;

/** Checks one request's signatures in turn. Each after the first covers the one before it. */
public final class SignatureChain {
    static final String ALGORITHM = "AWS4-HMAC-SHA256";
    private static final String EMPTY_SHA256 = sha256("");

    private final HashFunction hmac;
    private final String context;
    private String previous = "";

    SignatureChain(String secretKey, String timestamp, List<String> scope) {
        byte[] key = ("AWS4" + secretKey).getBytes(UTF_8);
        for (String part : scope) {
            key = Hashing.hmacSha256(key).hashString(part, UTF_8).asBytes();
        }
        hmac = Hashing.hmacSha256(key);
        context = "\n" + timestamp + "\n" + String.join("/", scope) + "\n";
    }

    boolean acceptsRequest(String canonicalRequest, String signature) {
        return accepts(ALGORITHM + context + sha256(canonicalRequest), signature);
    }

    public void checkChunk(byte[] sha256, String signature) throws S3Exception {
        check("-PAYLOAD", EMPTY_SHA256 + "\n" + HexFormat.of().formatHex(sha256), signature);
    }

    /** The trailer is its {@code name:value} lines, each ending in a line feed. */
    public void checkTrailer(String trailer, String signature) throws S3Exception {
        check("-TRAILER", sha256(trailer), signature);
    }

    private void check(String kind, String hashes, String signature) throws S3Exception {
        if (!accepts(ALGORITHM + kind + context + previous + "\n" + hashes, signature)) {
            throw S3Error.SIGNATURE_DOES_NOT_MATCH.because("A signature inside the body does not match.");
        }
    }

    private boolean accepts(String stringToSign, String signature) {
        String expected = hmac.hashString(stringToSign, UTF_8).toString();
        if (!MessageDigest.isEqual(expected.getBytes(UTF_8), signature.getBytes(UTF_8))) {
            return false;
        }
        previous = expected;
        return true;
    }

    private static String sha256(String bytes) {
        return Hashing.sha256().hashString(bytes, ISO_8859_1).toString();
    }
}
