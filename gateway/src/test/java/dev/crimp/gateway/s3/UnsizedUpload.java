package dev.crimp.gateway.s3;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Ints;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A PUT of unknown length, in {@code aws-chunked} within HTTP's own chunked coding, which the SDK's signer never makes. */
final class UnsizedUpload {
    private final String time = DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'")
            .withZone(ZoneOffset.UTC)
            .format(Instant.now());
    private final String scope = time.substring(0, 8) + "/r/s3/aws4_request";
    private final HashFunction hmac;
    private String previous = "";

    UnsizedUpload() {
        byte[] key = ("AWS4" + Signer.CREDENTIALS.secretKey()).getBytes(UTF_8);
        for (String part : Splitter.on('/').split(scope)) {
            key = Hashing.hmacSha256(key).hashString(part, UTF_8).asBytes();
        }
        hmac = Hashing.hmacSha256(key);
    }

    /** One char for each byte. */
    String request(String path, String framing, String content) {
        boolean signed = !framing.contains("UNSIGNED");
        boolean trailer = framing.endsWith("TRAILER");
        String headers = "host:localhost\nx-amz-content-sha256:" + framing + "\nx-amz-date:" + time + "\n"
                + (trailer ? "x-amz-trailer:x-amz-checksum-crc32\n" : "");
        String names = headers.lines()
                .map(line -> line.substring(0, line.indexOf(':')))
                .collect(Collectors.joining(";"));
        var out = new StringBuilder(
                "PUT " + path + " HTTP/1.1\r\n" + headers.replace("\n", "\r\n") + "Transfer-Encoding: chunked\r\n");
        out.append("Authorization: AWS4-HMAC-SHA256 Credential=%s/%s,SignedHeaders=%s,Signature=%s\r\n\r\n"
                .formatted(
                        Signer.CREDENTIALS.accessKey(),
                        scope,
                        names,
                        sign("", sha256(String.join("\n", "PUT", path, "", headers, names, framing)))));

        var body = new StringBuilder();
        for (String chunk : pieces(content, 70_001)) {
            body.append(Integer.toHexString(chunk.length()));
            body.append(signed ? ";chunk-signature=" + sign("-PAYLOAD", sha256("") + "\n" + sha256(chunk)) : "");
            body.append(chunk.isEmpty() ? "\r\n" : "\r\n" + chunk + "\r\n");
        }
        if (trailer) {
            String line = "x-amz-checksum-crc32:"
                    + Base64.getEncoder()
                            .encodeToString(Ints.toByteArray(Hashing.crc32()
                                    .hashString(content, ISO_8859_1)
                                    .asInt()));
            body.append(line + "\r\n"
                    + (signed ? "x-amz-trailer-signature:" + sign("-TRAILER", sha256(line + "\n")) + "\r\n" : ""));
        }
        pieces(body + "\r\n", 61)
                .forEach(piece -> out.append(Integer.toHexString(piece.length()) + "\r\n" + piece + "\r\n"));
        return out.toString();
    }

    private String sign(String kind, String hashes) {
        String text = "AWS4-HMAC-SHA256" + kind + "\n" + time + "\n" + scope + "\n"
                + (kind.isEmpty() ? "" : previous + "\n") + hashes;
        previous = hmac.hashString(text, UTF_8).toString();
        return previous;
    }

    /** The last is empty. */
    private static List<String> pieces(String bytes, int length) {
        return Stream.concat(Splitter.fixedLength(length).omitEmptyStrings().splitToStream(bytes), Stream.of(""))
                .toList();
    }

    private static String sha256(String bytes) {
        return Hashing.sha256().hashString(bytes, ISO_8859_1).toString();
    }
}
