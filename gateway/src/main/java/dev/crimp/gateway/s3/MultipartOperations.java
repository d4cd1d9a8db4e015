package dev.crimp.gateway.s3;

import dev.crimp.gateway.body.Transfers;
import dev.crimp.gateway.catalog.Completion;
import dev.crimp.gateway.catalog.Content;
import dev.crimp.gateway.catalog.MultipartUpload;
import dev.crimp.gateway.catalog.ObjectCatalog;
import dev.crimp.gateway.catalog.ObjectName;
import dev.crimp.gateway.catalog.Part;
import dev.crimp.gateway.catalog.StoredObject;
import dev.crimp.gateway.catalog.UploadCatalog;
import dev.crimp.gateway.catalog.WriteCondition;
import dev.crimp.gateway.checksum.ChecksumScheme;
import dev.crimp.gateway.http.PercentCoding;
import dev.crimp.gateway.xml.XmlWriter;
import dev.crimp.reduction.recipe.ByteRange;
import java.io.IOException;
import java.util.List;

/** The operations on one multipart upload. */
record MultipartOperations(UploadCatalog uploads, ObjectCatalog objects, Transfers transfers) {
    void create(S3Request request) throws IOException {
        ObjectName name = request.object();
        ChecksumScheme scheme = ChecksumScheme.in(request.headers());
        MultipartUpload upload = uploads.start(name, scheme, ObjectHeaders.of(request));
        if (scheme != null) {
            request.replyHeaders()
                    .set(ChecksumScheme.ALGORITHM_HEADER, scheme.algorithm())
                    .set(ChecksumScheme.TYPE_HEADER, scheme.type());
        }
        ObjectHeaders.confirmEncryption(upload.headers(), request);
        request.reply(result("InitiateMultipartUploadResult", name).field("UploadId", upload.id()));
    }

    void putPart(S3Request request) throws IOException {
        ObjectName name = request.object();
        int number = request.partNumber();
        MultipartUpload upload = uploads.get(name, request.parameter("uploadId"));
        Content content = transfers.receive(name.bucket().domain(), request.payload(), upload.algorithm());
        uploads.putPart(name, upload.id(), number, content);
        Replies.checksum(request.replyHeaders().set("ETag", content.quotedEtag()), content.checksum());
        ObjectHeaders.confirmEncryption(upload.headers(), request);
        request.reply(200);
    }

    void copyPart(S3Request request) throws IOException {
        ObjectName name = request.object();
        int number = request.partNumber();
        MultipartUpload upload = uploads.get(name, request.parameter("uploadId"));
        CopySource source = CopySource.of(request);
        Content original = source.check(objects.get(source.name()));
        ByteRange range = Ranges.forCopy(request.header("x-amz-copy-source-range"), original.size());
        Content content = transfers.copy(name.bucket().domain(), original.recipe(), range, upload.algorithm());
        Part part = uploads.putPart(name, upload.id(), number, content);
        request.reply(Replies.digests(XmlWriter.result("CopyPartResult"), content)
                .field("LastModified", Replies.time(part.modified())));
    }

    void complete(S3Request request) throws IOException {
        ObjectName name = request.object();
        WriteCondition condition = request.writeCondition();
        // Here a checksum header is about the object, not about the body.
        request.withDocument(CompletionParser.DOCUMENT_LIMIT, null, body -> {
            Completion completion = CompletionParser.parse(request.headers(), body);
            StoredObject object = uploads.complete(name, request.parameter("uploadId"), completion, condition);
            ObjectHeaders.confirmEncryption(object.headers(), request);
            request.reply(Replies.objectDigests(result("CompleteMultipartUploadResult", name), object.content())
                    .field("Location", "/" + name.bucket().name() + "/" + PercentCoding.encodePath(name.key())));
        });
    }

    void abort(S3Request request) throws IOException {
        uploads.abort(request.object(), request.parameter("uploadId"));
        request.reply(204);
    }

    void listParts(S3Request request) throws IOException {
        ObjectName name = request.object();
        int after = request.count("part-number-marker", 0, Part.LAST_NUMBER);
        int limit = request.count("max-parts", Listings.PAGE_LIMIT, Listings.PAGE_LIMIT);
        UploadCatalog.WithParts found = uploads.listParts(name, request.parameter("uploadId"), after, limit + 1);
        List<Part> parts =
                found.parts().subList(0, Math.min(limit, found.parts().size()));
        XmlWriter xml = result("ListPartsResult", name)
                .field("UploadId", found.upload().id())
                .field("PartNumberMarker", after)
                .field(
                        "NextPartNumberMarker",
                        parts.isEmpty() ? after : parts.getLast().number())
                .field("MaxParts", limit)
                .field("IsTruncated", limit > 0 && found.parts().size() > limit);
        for (Part part : parts) {
            xml.start("Part").field("PartNumber", part.number()).field("LastModified", Replies.time(part.modified()));
            Replies.digests(xml, part.content())
                    .field("Size", part.content().size())
                    .end();
        }
        request.reply(Replies.upload(xml, request.account(), found.upload().scheme()));
    }

    private static XmlWriter result(String root, ObjectName name) {
        return XmlWriter.result(root).field("Bucket", name.bucket().name()).field("Key", name.key());
    }
}
