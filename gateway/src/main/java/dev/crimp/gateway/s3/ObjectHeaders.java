package dev.crimp.gateway.s3;

import com.google.common.base.Splitter;
import dev.crimp.gateway.catalog.StoredObject;
import dev.crimp.gateway.error.S3Error;
import dev.crimp.gateway.error.S3Exception;
import io.netty.handler.codec.http.HttpHeaders;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The headers that are stored with an object and come back with it. */
final class ObjectHeaders {
    static final String ENCRYPTION = "x-amz-server-side-encryption";
    /** A GET can override each of these with a {@code response-} parameter. */
    static final List<String> STANDARD = List.of(
            "cache-control", "content-disposition", "content-encoding", "content-language", "content-type", "expires");

    private static final String USER_PREFIX = "x-amz-meta-";
    private static final int SIZE_LIMIT = 8 << 10;

    private ObjectHeaders() {}

    static Map<String, String> of(S3Request request) throws S3Exception {
        var stored = new TreeMap<String, String>();
        for (Map.Entry<String, String> header : request.headers()) {
            String name = header.getKey();
            if (STANDARD.contains(name) || name.startsWith(USER_PREFIX) || name.equals(ENCRYPTION)) {
                stored.put(name, header.getValue());
            }
        }
        stored.computeIfPresent("content-encoding", (_, codings) -> withoutFraming(codings));
        if (stored.entrySet().stream()
                        .mapToInt(
                                each -> each.getKey().length() + each.getValue().length())
                        .sum()
                > SIZE_LIMIT) {
            throw S3Error.METADATA_TOO_LARGE.because("An object's metadata is limited to 8 KiB.");
        }
        return stored;
    }

    /** A copy that keeps its source's metadata still says for itself how it is encrypted. */
    static Map<String, String> inherit(StoredObject source, Map<String, String> sent) {
        var stored = new TreeMap<>(source.headers());
        stored.compute(ENCRYPTION, (name, _) -> sent.get(name));
        return stored;
    }

    static void replay(StoredObject object, S3Request request) throws S3Exception {
        HttpHeaders reply = request.replyHeaders().set("content-type", "binary/octet-stream");
        object.headers().forEach(reply::set);
        for (String name : STANDARD) {
            String override = request.query().get("response-" + name);
            if (override != null) {
                reply.set(name, RequestHeaders.valueOf(override));
            }
        }
    }

    /** Everything stored is encrypted with AES-256, and a write that asks for that is told so. */
    static void confirmEncryption(Map<String, String> stored, S3Request request) {
        String encryption = stored.get(ENCRYPTION);
        if (encryption != null) {
            request.replyHeaders().set(ENCRYPTION, encryption);
        }
    }

    private static @Nullable String withoutFraming(String codings) {
        String rest = Splitter.on(',')
                .splitToStream(codings)
                .filter(coding -> !coding.strip().equalsIgnoreCase("aws-chunked"))
                .collect(Collectors.joining(","))
                .strip();
        return rest.isEmpty() ? null : rest;
    }
}
