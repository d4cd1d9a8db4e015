package dev.crimp.gateway.s3;

import static java.util.Objects.requireNonNullElse;

import dev.crimp.gateway.body.Payload;
import dev.crimp.gateway.body.Transfers;
import dev.crimp.gateway.catalog.Content;
import dev.crimp.gateway.catalog.ObjectCatalog;
import dev.crimp.gateway.catalog.ObjectName;
import dev.crimp.gateway.catalog.StoredObject;
import dev.crimp.gateway.catalog.WriteCondition;
import dev.crimp.gateway.checksum.Checksum;
import dev.crimp.gateway.checksum.ChecksumAlgorithm;
import dev.crimp.gateway.checksum.ChecksumScheme;
import dev.crimp.gateway.error.S3Error;
import dev.crimp.gateway.error.S3Exception;
import dev.crimp.gateway.xml.XmlWriter;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** PutObject and CopyObject. */
record ObjectWrites(ObjectCatalog objects, Transfers transfers) {
    void put(S3Request request) throws IOException {
        ObjectName name = request.object();
        Map<String, String> headers = ObjectHeaders.of(request);
        WriteCondition condition = request.writeCondition();
        Payload payload = request.payload();
        objects.precheck(name, condition);
        Content content =
                transfers.receive(name.bucket().domain(), payload, algorithm(request, "x-amz-sdk-checksum-algorithm"));
        objects.put(name, content, headers, condition);
        Replies.checksum(request.replyHeaders().set("ETag", content.quotedEtag()), content.checksum());
        Replies.checksumType(request.replyHeaders(), content.checksum());
        ObjectHeaders.confirmEncryption(headers, request);
        request.reply(200);
    }

    void copy(S3Request request) throws IOException {
        ObjectName target = request.object();
        CopySource source = CopySource.of(request);
        Map<String, String> sent = ObjectHeaders.of(request);
        boolean replace = replacesMetadata(request);
        ChecksumAlgorithm algorithm = algorithm(request, ChecksumScheme.ALGORITHM_HEADER);
        if (source.name().equals(target)
                && !replace
                && algorithm == null
                && !sent.containsKey(ObjectHeaders.ENCRYPTION)) {
            throw S3Error.INVALID_REQUEST.because(
                    "This copy request is illegal because it is trying to copy an object to itself without changing the object's metadata.");
        }
        Content digested = algorithm == null ? null : withChecksum(source.check(objects.get(source.name())), algorithm);
        StoredObject copy = objects.copy(
                source.name(),
                target,
                original -> {
                    Content content = source.check(original);
                    if (digested != null && !digested.recipe().equals(content.recipe())) {
                        throw S3Error.OPERATION_ABORTED.because("The source changed while it was read. Try again.");
                    }
                    return new ObjectCatalog.Copy(
                            requireNonNullElse(digested, content),
                            replace ? sent : ObjectHeaders.inherit(original, sent));
                },
                request.writeCondition());
        ObjectHeaders.confirmEncryption(sent, request);
        request.reply(Replies.objectDigests(XmlWriter.result("CopyObjectResult"), copy.content())
                .field("LastModified", Replies.time(copy.modified())));
    }

    /** The one kind of copy that reads its source: one that asks for a checksum which the source lacks. */
    private Content withChecksum(Content content, ChecksumAlgorithm algorithm) throws IOException {
        Checksum checksum = content.checksum();
        return checksum != null && checksum.scheme().equals(new ChecksumScheme(algorithm, false))
                ? content
                : transfers.digest(content.recipe(), algorithm);
    }

    private static boolean replacesMetadata(S3Request request) throws S3Exception {
        return switch (request.headers().get("x-amz-metadata-directive", "COPY").toUpperCase(Locale.ROOT)) {
            case "COPY" -> false;
            case "REPLACE" -> true;
            default -> throw S3Error.INVALID_ARGUMENT.because("x-amz-metadata-directive is COPY or REPLACE.");
        };
    }

    private static @Nullable ChecksumAlgorithm algorithm(S3Request request, String header) throws S3Exception {
        String name = request.header(header);
        return name == null ? null : ChecksumAlgorithm.named(name);
    }
}
