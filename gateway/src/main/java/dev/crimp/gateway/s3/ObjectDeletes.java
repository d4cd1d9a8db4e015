package dev.crimp.gateway.s3;

import com.google.common.base.Strings;
import dev.crimp.gateway.catalog.Bucket;
import dev.crimp.gateway.catalog.ObjectCatalog;
import dev.crimp.gateway.catalog.ObjectName;
import dev.crimp.gateway.checksum.Checksum;
import dev.crimp.gateway.error.S3Error;
import dev.crimp.gateway.error.S3Exception;
import dev.crimp.gateway.xml.XmlElement;
import dev.crimp.gateway.xml.XmlReader;
import dev.crimp.gateway.xml.XmlWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** DeleteObject and DeleteObjects. Deleting what does not exist succeeds. */
record ObjectDeletes(ObjectCatalog objects) {
    private static final int KEY_LIMIT = 1000;
    /** Room for the longest keys, even if every byte is escaped. */
    private static final int DOCUMENT_LIMIT = 8 << 20;

    void delete(S3Request request) throws IOException {
        objects.delete(List.of(request.object()));
        request.reply(204);
    }

    void deleteMany(S3Request request) throws IOException {
        Bucket bucket = request.bucket();
        request.withDocument(DOCUMENT_LIMIT, Checksum.in(request.headers()), body -> {
            var batch = new Batch(bucket);
            XmlReader.read(body, "Delete", batch);
            if (batch.outcomes.isEmpty()) {
                throw wrongCount();
            }
            objects.delete(batch.names);
            request.reply(batch.report());
        });
    }

    private static S3Exception wrongCount() {
        return S3Error.MALFORMED_XML.because("A request deletes from 1 to " + KEY_LIMIT + " objects.");
    }

    /** An entry of a batch, and why it is not deleted, if it is not. */
    private record Outcome(
            String key,
            @Nullable String versionId,
            @Nullable S3Exception refusal) {}

    private static final class Batch implements XmlReader.Visitor {
        private final Bucket bucket;
        private final List<ObjectName> names = new ArrayList<>();
        private final List<Outcome> outcomes = new ArrayList<>();
        private boolean quiet;

        Batch(Bucket bucket) {
            this.bucket = bucket;
        }

        @Override
        public void visit(XmlElement child) throws S3Exception {
            switch (child.name()) {
                case "Quiet" -> quiet = Boolean.parseBoolean(child.text().strip());
                case "Object" -> add(child);
                default -> throw child.unexpected();
            }
        }

        XmlWriter report() {
            XmlWriter xml = XmlWriter.result("DeleteResult");
            for (Outcome outcome : outcomes) {
                S3Exception refusal = outcome.refusal();
                if (refusal == null && quiet) {
                    continue;
                }
                xml.start(refusal == null ? "Deleted" : "Error")
                        .field("Key", outcome.key())
                        .field("VersionId", outcome.versionId());
                if (refusal != null) {
                    xml.field("Code", refusal.error().code()).field("Message", refusal.getMessage());
                }
                xml.end();
            }
            return xml;
        }

        private void add(XmlElement object) throws S3Exception {
            if (outcomes.size() == KEY_LIMIT) {
                throw wrongCount();
            }
            String key = object.requiredField("Key");
            String versionId = Strings.emptyToNull(object.field("VersionId"));
            try {
                for (XmlElement field : object.children()) {
                    if (!field.name().equals("Key") && !field.name().equals("VersionId")) {
                        throw Unsupported.refusal("Deleting by " + field.name());
                    }
                }
                Unsupported.checkVersion(versionId);
                names.add(ObjectName.of(bucket, key));
                outcomes.add(new Outcome(key, versionId, null));
            } catch (S3Exception refusal) {
                outcomes.add(new Outcome(key, versionId, refusal));
            }
        }
    }
}
