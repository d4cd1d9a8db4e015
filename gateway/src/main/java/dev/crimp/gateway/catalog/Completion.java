package dev.crimp.gateway.catalog;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.crimp.gateway.checksum.Checksum;
import dev.crimp.gateway.checksum.ChecksumScheme;
import dev.crimp.gateway.checksum.Digester;
import dev.crimp.gateway.error.S3Error;
import dev.crimp.gateway.error.S3Exception;
import dev.crimp.storage.meta.MetaReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A client's account of the object that its parts make.
 *
 * @param parts in ascending order, and at least one
 * @param checksum of the object, if the client states it
 * @param checksumType likewise
 * @param size likewise
 */
public record Completion(
        List<Choice> parts,
        @Nullable Checksum checksum,
        @Nullable String checksumType,
        @Nullable Long size) {
    private static final long LEAST_PART = 5 << 20;
    private static final Pattern MD5 = Pattern.compile("[0-9a-f]{32}");

    /** A part as the client knows it.  */
    public record Choice(int number, String etag, @Nullable Checksum checksum) {}

    /** Whether the object is what this very completion of that upload made. */
    boolean made(StoredObject object, String uploadId) {
        return !uploadId.isEmpty()
                && object.uploadId().equals(uploadId)
                && parts.stream().allMatch(part -> MD5.matcher(part.etag()).matches())
                && object.content().etag().equals(etag());
    }

    /** The MD5 of the parts' MD5s, and their count. It is defined once the parts have been selected. */
    String etag() {
        Digester md5 = Digester.md5();
        parts.forEach(part -> md5.update(HexFormat.of().parseHex(part.etag()), 0, 16));
        return HexFormat.of().formatHex(md5.finish()) + "-" + parts.size();
    }

    /** The stored parts that the client means, if they are all there and make what it says. */
    List<Content> select(MetaReader rows, String uploadId) throws IOException {
        var selected = new ArrayList<Content>();
        for (Choice choice : parts) {
            byte[] row = rows.get(Keys.part(uploadId, choice.number()));
            Content part = row == null ? null : Part.fromRow(row).content();
            if (part == null
                    || !part.etag().equals(choice.etag())
                    || (choice.checksum() != null && !choice.checksum().equals(part.checksum()))) {
                throw S3Error.INVALID_PART.because(
                        "There is no part " + choice.number() + " with that ETag and checksum.");
            }
            selected.add(part);
        }
        if (selected.subList(0, selected.size() - 1).stream().anyMatch(part -> part.size() < LEAST_PART)) {
            throw S3Error.ENTITY_TOO_SMALL.because("Every part but the last is at least 5 MiB.");
        }
        if (size != null && size != selected.stream().mapToLong(Content::size).sum()) {
            throw S3Error.INVALID_REQUEST.because("The parts do not add up to x-amz-mp-object-size.");
        }
        return selected;
    }

    /** The object's checksum, which must be what the client states. */
    @Nullable
    Checksum join(@Nullable ChecksumScheme scheme, List<Content> selected) throws S3Exception {
        if (scheme == null) {
            if (checksum != null) {
                throw S3Error.INVALID_REQUEST.because("The upload was started without a checksum algorithm.");
            }
            return null;
        }
        if (checksumType != null && !checksumType.equalsIgnoreCase(scheme.type())) {
            throw S3Error.BAD_DIGEST.because("The upload was started with the checksum type " + scheme.type() + ".");
        }
        Checksum joined = scheme.join(Lists.transform(
                selected, part -> new ChecksumScheme.Term(requireNonNull(part.checksum()), part.size())));
        if (checksum != null && !joined.satisfies(checksum)) {
            throw S3Error.BAD_DIGEST.because(
                    "The parts do not match the object's " + checksum.algorithm() + " checksum.");
        }
        return joined;
    }
}
