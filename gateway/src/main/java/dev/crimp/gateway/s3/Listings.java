package dev.crimp.gateway.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import dev.crimp.gateway.catalog.Catalog;
import dev.crimp.gateway.catalog.ListQuery;
import dev.crimp.gateway.catalog.ObjectCatalog;
import dev.crimp.gateway.catalog.Page;
import dev.crimp.gateway.catalog.UploadCatalog;
import dev.crimp.gateway.checksum.Checksum;
import dev.crimp.gateway.error.S3Error;
import dev.crimp.gateway.error.S3Exception;
import dev.crimp.gateway.http.MemoryBudget;
import dev.crimp.gateway.xml.XmlWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;

/** The listings of a bucket's objects and uploads. */
record Listings(Catalog catalog, MemoryBudget memory) {
    static final int PAGE_LIMIT = 1000;
    private static final long PAGE_COST = 2 << 20;

    /** Runs an operation that builds a page in memory, once there is room for one. */
    Route.Operation metered(Route.Operation listing) {
        return request -> {
            try (var _ = memory.reserve(PAGE_COST)) {
                listing.handle(request);
            }
        };
    }

    void objects(S3Request request) throws IOException {
        KeyEncoding keys = KeyEncoding.of(request);
        ListQuery query = query(request, request.parameter("marker"), "max-keys");
        Page<ObjectCatalog.Listed> page = catalog.objects().list(request.bucket(), query);
        request.reply(objects(request, keys, query, page, true)
                .field("Marker", keys.apply(query.after()))
                .field("NextMarker", keys.apply(page.next())));
    }

    void objectsV2(S3Request request) throws IOException {
        if (!request.parameter("list-type").equals("2")) {
            throw S3Error.INVALID_ARGUMENT.because("The only list-type is 2.");
        }
        KeyEncoding keys = KeyEncoding.of(request);
        String token = request.parameter("continuation-token");
        ListQuery query =
                query(request, token.isEmpty() ? request.parameter("start-after") : fromToken(token), "max-keys");
        Page<ObjectCatalog.Listed> page = catalog.objects().list(request.bucket(), query);
        String next = page.next();
        request.reply(objects(request, keys, query, page, Boolean.parseBoolean(request.parameter("fetch-owner")))
                .field("KeyCount", page.entries().size() + page.commonPrefixes().size())
                .field("StartAfter", keys.apply(request.query().get("start-after")))
                .field("ContinuationToken", request.query().get("continuation-token"))
                .field(
                        "NextContinuationToken",
                        next == null
                                ? null
                                : Base64.getUrlEncoder().withoutPadding().encodeToString(next.getBytes(UTF_8))));
    }

    void uploads(S3Request request) throws IOException {
        KeyEncoding keys = KeyEncoding.of(request);
        ListQuery query = query(request, request.parameter("key-marker"), "max-uploads");
        String afterId = request.parameter("upload-id-marker");
        Page<UploadCatalog.Listed> page = catalog.uploads().list(request.bucket(), query, afterId);
        XmlWriter xml = XmlWriter.result("ListMultipartUploadsResult")
                .field("Bucket", request.address().bucket())
                .field("KeyMarker", keys.apply(query.after()))
                .field("UploadIdMarker", afterId)
                .field("MaxUploads", query.limit());
        String nextId = null;
        for (UploadCatalog.Listed upload : page.entries()) {
            xml.start("Upload").field("Key", keys.apply(upload.key())).field("UploadId", upload.id());
            Replies.upload(xml, request.account(), upload.scheme())
                    .field("Initiated", Replies.time(upload.initiated()))
                    .end();
            nextId = upload.key().equals(page.next()) ? upload.id() : null;
        }
        request.reply(common(xml, keys, query, page)
                .field("NextKeyMarker", keys.apply(page.next()))
                .field("NextUploadIdMarker", nextId));
    }

    private static XmlWriter objects(
            S3Request request, KeyEncoding keys, ListQuery query, Page<ObjectCatalog.Listed> page, boolean withOwner) {
        XmlWriter xml = XmlWriter.result("ListBucketResult")
                .field("Name", request.address().bucket())
                .field("MaxKeys", query.limit());
        for (ObjectCatalog.Listed object : page.entries()) {
            Checksum checksum = object.content().checksum();
            xml.start("Contents")
                    .field("Key", keys.apply(object.key()))
                    .field("LastModified", Replies.time(object.modified()))
                    .field("ETag", object.content().quotedEtag())
                    .field("Size", object.content().size())
                    .field("StorageClass", Replies.STORAGE_CLASS);
            Replies.scheme(xml, checksum == null ? null : checksum.scheme());
            if (withOwner) {
                Replies.account(xml, "Owner", request.account());
            }
            xml.end();
        }
        return common(xml, keys, query, page);
    }

    private static XmlWriter common(XmlWriter xml, KeyEncoding keys, ListQuery query, Page<?> page) {
        for (String prefix : page.commonPrefixes()) {
            xml.start("CommonPrefixes").field("Prefix", keys.apply(prefix)).end();
        }
        return keys.declare(xml)
                .field("Prefix", keys.apply(query.prefix()))
                .field("Delimiter", keys.apply(Strings.emptyToNull(query.delimiter())))
                .field("IsTruncated", page.next() != null);
    }

    private static ListQuery query(S3Request request, String after, String limit) throws S3Exception {
        return new ListQuery(
                request.parameter("prefix"),
                request.parameter("delimiter"),
                after,
                request.count(limit, PAGE_LIMIT, PAGE_LIMIT));
    }

    private static String fromToken(String token) throws S3Exception {
        try {
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(Base64.getUrlDecoder().decode(token)))
                    .toString();
        } catch (IllegalArgumentException | CharacterCodingException e) {
            throw S3Error.INVALID_ARGUMENT.because("The continuation token is not one that a listing gave.");
        }
    }
}
