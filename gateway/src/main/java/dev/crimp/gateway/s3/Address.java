package dev.crimp.gateway.s3;

import com.google.common.base.Splitter;
import dev.crimp.gateway.error.S3Error;
import dev.crimp.gateway.error.S3Exception;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** The bucket and key that a request names, either of which may be empty. */
record Address(String bucket, String key) {
    enum Scope {
        SERVICE,
        BUCKET,
        OBJECT
    }

    /** A host name under one of the domains names the bucket, and otherwise the path does. */
    static Address of(String hostHeader, String path, List<String> domains) throws S3Exception {
        String host = hostHeader.toLowerCase(Locale.ROOT).replaceFirst("\\.?(:\\d*)?$", "");
        String domain = domains.stream()
                .filter(each -> host.equals(each) || host.endsWith("." + each))
                .max(Comparator.comparingInt(String::length))
                .orElse(host);
        return domain.equals(host)
                ? inPath(path)
                : checked(host.substring(0, host.length() - domain.length() - 1), path.substring(1));
    }

    /** From {@code bucket/key}, with or without a slash before it. */
    static Address inPath(String path) throws S3Exception {
        List<String> sides = Splitter.on('/').limit(2).splitToList(path.startsWith("/") ? path.substring(1) : path);
        return checked(sides.getFirst(), sides.size() == 1 ? "" : sides.getLast());
    }

    Scope scope() {
        return bucket.isEmpty() ? Scope.SERVICE : key.isEmpty() ? Scope.BUCKET : Scope.OBJECT;
    }

    private static Address checked(String bucket, String key) throws S3Exception {
        if (bucket.isEmpty() && !key.isEmpty()) {
            throw S3Error.INVALID_BUCKET_NAME.because("The bucket's name is empty.");
        }
        return new Address(bucket, key);
    }
}
