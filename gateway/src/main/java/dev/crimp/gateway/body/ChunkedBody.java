package dev.crimp.gateway.body;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.crimp.gateway.auth.SignatureChain;
import dev.crimp.gateway.checksum.Checksum;
import dev.crimp.gateway.checksum.ChecksumAlgorithm;
import dev.crimp.gateway.checksum.Digester;
import dev.crimp.gateway.error.S3Error;
import dev.crimp.gateway.error.S3Exception;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Takes the {@code aws-chunked} framing off a body. A chunk's bytes are handed on before its signature is checked, so
 * that no chunk has to fit in memory: nothing read counts until the stream has ended.
 */
final class ChunkedBody extends BlockInputStream {
    private static final int LINE_LIMIT = 256;
    private static final int TRAILER_LIMIT = 1024;
    private static final String TRAILER_SIGNATURE = "x-amz-trailer-signature";
    private static final Pattern HEAD = Pattern.compile("(\\p{XDigit}{1,15})(?:;chunk-signature=(\\w+))?");

    private final InputStream in;
    private final @Nullable SignatureChain chain;
    private final @Nullable ChecksumAlgorithm trailerAlgorithm;
    private Digester sha256 = ChecksumAlgorithm.SHA256.digester();
    private String signature = "";
    private long left;
    private boolean ended;
    private @Nullable Checksum trailer;

    /** Without a chain the chunks are unsigned, and without an algorithm there is no trailer. */
    ChunkedBody(InputStream in, @Nullable SignatureChain chain, @Nullable ChecksumAlgorithm trailerAlgorithm) {
        this.in = in;
        this.chain = chain;
        this.trailerAlgorithm = trailerAlgorithm;
    }

    /** Known once the stream has ended. */
    @Nullable
    Checksum trailer() {
        return trailer;
    }

    @Override
    int readSome(byte[] target, int offset, int length) throws IOException {
        if (left == 0 && !ended) {
            beginChunk();
        }
        if (ended) {
            return -1;
        }
        int count = in.read(target, offset, (int) Math.min(length, left));
        if (count < 0) {
            throw malformed();
        }
        if (chain != null) {
            sha256.update(target, offset, count);
        }
        left -= count;
        if (left == 0) {
            if (!line().isEmpty()) {
                throw malformed();
            }
            checkChunk();
        }
        return count;
    }

    private void beginChunk() throws IOException {
        Matcher head = HEAD.matcher(line());
        if (!head.matches()) {
            throw malformed();
        }
        left = Long.parseLong(head.group(1), 16);
        signature = requireNonNullElse(head.group(2), "");
        if (left == 0) {
            checkChunk();
            readTrailer();
            ended = true;
        }
    }

    private void checkChunk() throws S3Exception {
        if (chain != null) {
            chain.checkChunk(sha256.finish(), signature);
            sha256 = ChecksumAlgorithm.SHA256.digester();
        }
    }

    private void readTrailer() throws IOException {
        byte[] rest = in.readNBytes(TRAILER_LIMIT);
        var fields = new HashMap<String, String>();
        // Clients differ in how they end these lines.
        for (String line :
                Splitter.on(CharMatcher.anyOf("\r\n")).omitEmptyStrings().split(new String(rest, ISO_8859_1))) {
            List<String> sides = Splitter.on(':').trimResults().splitToList(line);
            if (sides.size() != 2 || fields.put(sides.getFirst().toLowerCase(Locale.ROOT), sides.getLast()) != null) {
                throw malformedTrailer();
            }
        }
        if (trailerAlgorithm != null) {
            String value = fields.remove(trailerAlgorithm.header());
            if (value == null) {
                throw malformedTrailer();
            }
            if (chain != null) {
                chain.checkTrailer(
                        trailerAlgorithm.header() + ":" + value + "\n",
                        requireNonNullElse(fields.remove(TRAILER_SIGNATURE), ""));
            }
            trailer = Checksum.parse(trailerAlgorithm, value);
        }
        if (!fields.isEmpty() || rest.length == TRAILER_LIMIT) {
            throw malformedTrailer();
        }
    }

    private String line() throws IOException {
        var line = new StringBuilder();
        for (int next = in.read(); next != '\r'; next = in.read()) {
            if (next < 0 || line.length() == LINE_LIMIT) {
                throw malformed();
            }
            line.append((char) next);
        }
        if (in.read() != '\n') {
            throw malformed();
        }
        return line.toString();
    }

    private static S3Exception malformed() {
        return S3Error.INCOMPLETE_BODY.because("The body's aws-chunked framing is malformed or ends early.");
    }

    private static S3Exception malformedTrailer() {
        return S3Error.MALFORMED_TRAILER_ERROR.because("The body's trailer is not what x-amz-trailer announced.");
    }
}
