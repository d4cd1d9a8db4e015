package dev.crimp.gateway.s3;

import static java.util.Objects.requireNonNullElse;

import dev.crimp.gateway.body.Transfers;
import dev.crimp.gateway.catalog.Content;
import dev.crimp.gateway.catalog.Layout;
import dev.crimp.gateway.catalog.ObjectCatalog;
import dev.crimp.gateway.catalog.StoredObject;
import dev.crimp.gateway.checksum.Checksum;
import dev.crimp.gateway.error.S3Error;
import dev.crimp.gateway.http.HttpDates;
import dev.crimp.gateway.xml.XmlWriter;
import dev.crimp.reduction.recipe.ByteRange;
import io.netty.handler.codec.http.HttpHeaders;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** GetObject, HeadObject and GetObjectTagging. */
record ObjectReads(ObjectCatalog objects, Transfers transfers) {
    void get(S3Request request) throws IOException {
        StoredObject object;
        Layout.Extent part = null;
        if (request.query().containsKey("partNumber")) {
            if (request.header("Range") != null) {
                throw S3Error.INVALID_REQUEST.because("A request has a Range or a partNumber, not both.");
            }
            ObjectCatalog.WithPart found = objects.get(request.object(), request.partNumber());
            object = found.object();
            part = found.part();
        } else {
            object = objects.get(request.object());
        }
        var conditions = new ReadConditions(request.headers(), "");
        conditions.checkExpected(object);
        HttpHeaders reply = request.replyHeaders()
                .set("ETag", object.content().quotedEtag())
                .set("Last-Modified", HttpDates.format(object.modified()))
                .set("Accept-Ranges", "bytes");
        ObjectHeaders.replay(object, request);
        if (conditions.isKnown(object)) {
            request.exchange().respond(304);
            return;
        }
        if (part != null) {
            if (object.parts() > 0) {
                reply.set("x-amz-mp-parts-count", object.parts());
            }
            send(request, object.content(), part.range(), part.checksum());
            return;
        }
        ByteRange range = conditions.allowsRange(object)
                ? Ranges.forRead(request.header("Range"), object.content().size())
                : null;
        boolean whole = range == null || range.length() == object.content().size();
        send(request, object.content(), range, whole ? object.content().checksum() : null);
    }

    /** No object has tags, but aws-cli asks for them before it copies one in parts. */
    void tagging(S3Request request) throws IOException {
        objects.get(request.object());
        request.reply(XmlWriter.result("Tagging").start("TagSet"));
    }

    /** The checksum is of the bytes that are sent, since clients check them against it. */
    private void send(S3Request request, Content content, @Nullable ByteRange partial, @Nullable Checksum checksum)
            throws IOException {
        HttpHeaders reply = request.replyHeaders();
        if (checksum != null && "ENABLED".equalsIgnoreCase(request.header("x-amz-checksum-mode"))) {
            Replies.checksum(reply, checksum);
            Replies.checksumType(reply, content.checksum());
        }
        int status = 200;
        if (partial != null && partial.length() > 0) {
            status = 206;
            reply.set("Content-Range", "bytes " + partial.offset() + "-" + (partial.end() - 1) + "/" + content.size());
        }
        transfers.send(
                request.exchange(),
                status,
                content.recipe(),
                requireNonNullElse(partial, content.recipe().whole()));
    }
}
