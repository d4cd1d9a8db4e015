package dev.crimp.gateway.s3;

import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import dev.crimp.gateway.catalog.Completion;
import dev.crimp.gateway.catalog.Part;
import dev.crimp.gateway.checksum.Checksum;
import dev.crimp.gateway.checksum.ChecksumAlgorithm;
import dev.crimp.gateway.checksum.ChecksumScheme;
import dev.crimp.gateway.error.S3Error;
import dev.crimp.gateway.error.S3Exception;
import dev.crimp.gateway.xml.XmlElement;
import dev.crimp.gateway.xml.XmlReader;
import io.netty.handler.codec.http.HttpHeaders;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads a CompleteMultipartUpload request. */
final class CompletionParser implements XmlReader.Visitor {
    /** Room for the most parts, each with an ETag and the longest checksum. */
    static final int DOCUMENT_LIMIT = 32 << 20;

    private final List<Completion.Choice> parts = new ArrayList<>();

    private CompletionParser() {}

    static Completion parse(HttpHeaders headers, byte[] body) throws S3Exception {
        var parser = new CompletionParser();
        XmlReader.read(body, "CompleteMultipartUpload", parser);
        if (parser.parts.isEmpty()) {
            throw S3Error.MALFORMED_XML.because("An upload is completed with at least one part.");
        }
        String sizeHeader = headers.get("x-amz-mp-object-size");
        Long size = sizeHeader == null ? null : Longs.tryParse(sizeHeader);
        if (sizeHeader != null && size == null) {
            throw S3Error.INVALID_REQUEST.because("x-amz-mp-object-size is not a number.");
        }
        return new Completion(parser.parts, Checksum.in(headers), headers.get(ChecksumScheme.TYPE_HEADER), size);
    }

    @Override
    public void visit(XmlElement part) throws S3Exception {
        Integer number = part.name().equals("Part")
                ? Ints.tryParse(part.requiredField("PartNumber").strip())
                : null;
        if (number == null) {
            throw part.unexpected();
        }
        String etag = EntityTags.unquote(part.requiredField("ETag")).toLowerCase(Locale.ROOT);
        if (number < 1 || number > Part.LAST_NUMBER) {
            throw S3Error.INVALID_PART.because("There is no part " + number + ".");
        }
        if (!parts.isEmpty() && number <= parts.getLast().number()) {
            throw S3Error.INVALID_PART_ORDER.because("The parts are not in ascending order.");
        }
        parts.add(new Completion.Choice(number, etag, checksum(part)));
    }

    private static @Nullable Checksum checksum(XmlElement part) throws S3Exception {
        Checksum found = null;
        for (XmlElement field : part.children()) {
            if (field.name().startsWith(ChecksumAlgorithm.ELEMENT_PREFIX)
                    && !field.text().isBlank()) {
                if (found != null) {
                    throw field.unexpected();
                }
                String name = field.name().substring(ChecksumAlgorithm.ELEMENT_PREFIX.length());
                found = Checksum.parse(
                        ChecksumAlgorithm.named(name), field.text().strip());
            }
        }
        return found;
    }
}
