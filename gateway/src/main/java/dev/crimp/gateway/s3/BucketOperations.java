package dev.crimp.gateway.s3;

import dev.crimp.gateway.catalog.Bucket;
import dev.crimp.gateway.catalog.BucketCatalog;
import dev.crimp.gateway.checksum.Checksum;
import dev.crimp.gateway.xml.XmlReader;
import dev.crimp.gateway.xml.XmlWriter;
import java.io.IOException;
import java.util.List;

/** The operations on buckets themselves. Buckets have no region: any that a client names is accepted. */
record BucketOperations(BucketCatalog buckets) {
    private static final int CONFIGURATION_LIMIT = 64 << 10;
    private static final int PAGE_LIMIT = 10_000;

    void create(S3Request request) throws IOException {
        request.withDocument(CONFIGURATION_LIMIT, Checksum.in(request.headers()), body -> {
            if (body.length > 0) {
                XmlReader.read(body, "CreateBucketConfiguration", setting -> {
                    if (!setting.name().equals("LocationConstraint")
                            && !setting.children().isEmpty()) {
                        throw Unsupported.refusal("A bucket with " + setting.name());
                    }
                });
            }
            Bucket bucket = buckets.create(
                    request.address().bucket(),
                    request.account().id(),
                    request.account().domain());
            request.replyHeaders().set("Location", "/" + bucket.name());
            request.reply(200);
        });
    }

    void head(S3Request request) throws IOException {
        request.bucket();
        request.reply(200);
    }

    void delete(S3Request request) throws IOException {
        buckets.delete(request.bucket());
        request.reply(204);
    }

    void location(S3Request request) throws IOException {
        request.bucket();
        request.reply(XmlWriter.result("LocationConstraint"));
    }

    /** An empty configuration says that versioning was never turned on. */
    void versioning(S3Request request) throws IOException {
        request.bucket();
        request.reply(XmlWriter.result("VersioningConfiguration"));
    }

    void list(S3Request request) throws IOException {
        int limit = Math.max(1, request.count("max-buckets", PAGE_LIMIT, PAGE_LIMIT));
        List<Bucket> found = buckets.list(
                request.account().id(),
                request.parameter("prefix"),
                request.parameter("continuation-token"),
                limit + 1);
        XmlWriter xml = Replies.account(XmlWriter.result("ListAllMyBucketsResult"), "Owner", request.account())
                .start("Buckets");
        for (Bucket bucket : found.subList(0, Math.min(limit, found.size()))) {
            xml.start("Bucket")
                    .field("Name", bucket.name())
                    .field("CreationDate", Replies.time(bucket.created()))
                    .end();
        }
        request.reply(xml.end()
                .field(
                        "ContinuationToken",
                        found.size() > limit ? found.get(limit - 1).name() : null)
                .field("Prefix", request.query().get("prefix")));
    }
}
