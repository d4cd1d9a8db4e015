package dev.crimp.gateway.s3;

import dev.crimp.gateway.error.S3Error;
import dev.crimp.gateway.error.S3Exception;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Refuses a request that asks for more than its operation does, which would otherwise pass for the plain one. */
final class Unsupported {
    /** Headers by the start of their names. */
    private static final List<String> FEATURES = List.of(
            "x-amz-acl",
            "x-amz-bucket-object-lock-enabled",
            "x-amz-copy-source-server-side-encryption",
            "x-amz-expected-bucket-owner",
            "x-amz-grant-",
            "x-amz-if-match-",
            "x-amz-mfa",
            "x-amz-object-lock-",
            "x-amz-object-ownership",
            "x-amz-rename-source",
            "x-amz-server-side-encryption",
            "x-amz-source-expected-bucket-owner",
            "x-amz-storage-class",
            "x-amz-tagging",
            "x-amz-website-redirect-location",
            "x-amz-write-offset-bytes");

    /** The values of those headers that ask only for what is so anyway. */
    private static final Map<String, Set<String>> HARMLESS = Map.of(
            "x-amz-acl", Set.of("private", "bucket-owner-read", "bucket-owner-full-control"),
            "x-amz-bucket-object-lock-enabled", Set.of("false"),
            "x-amz-object-lock-legal-hold", Set.of("off"),
            "x-amz-object-ownership", Set.of("bucketownerenforced"),
            "x-amz-server-side-encryption", Set.of("aes256"),
            "x-amz-server-side-encryption-bucket-key-enabled", Set.of("false"),
            "x-amz-storage-class", Set.of("standard"),
            "x-amz-tagging-directive", Set.of("copy", "replace"));

    /** Headers that change what a write does, and so need a route that knows them. */
    private static final List<String> WRITE_MODIFIERS = List.of(
            "if-match",
            "if-none-match",
            "if-unmodified-since",
            "content-range",
            "x-amz-copy-source",
            "x-amz-copy-source-range");

    private Unsupported() {}

    static void check(S3Request request, Route route) throws S3Exception {
        for (String name : request.query().keySet()) {
            // As in S3, no subresource starts with x-. The x-amz- parameters are checked as headers.
            if (!route.parameters().contains(name) && !name.regionMatches(true, 0, "x-", 0, 2)) {
                throw refusal(route.method() + " with the parameter " + name);
            }
        }
        checkVersion(request.query().get("versionId"));
        boolean writes = !route.method().equals("GET") && !route.method().equals("HEAD");
        for (Map.Entry<String, String> header : request.headers()) {
            String name = header.getKey();
            if (asksForFeature(name, header.getValue())
                    || (writes
                            && WRITE_MODIFIERS.contains(name)
                            && !route.headers().contains(name))) {
                throw refusal("What the header " + name + " asks of " + route.operation());
            }
        }
    }

    /** In a bucket without versioning, each object is the version {@code null}. */
    static void checkVersion(@Nullable String versionId) throws S3Exception {
        if (versionId != null && !versionId.equals("null")) {
            throw refusal("Versioning");
        }
    }

    static S3Exception refusal(String subject) {
        return S3Error.NOT_IMPLEMENTED.because(subject + " is not implemented.");
    }

    private static boolean asksForFeature(String name, String value) {
        return !value.isEmpty()
                && FEATURES.stream().anyMatch(name::startsWith)
                && !HARMLESS.getOrDefault(name, Set.of()).contains(value.toLowerCase(Locale.ROOT));
    }
}
