package dev.crimp.gateway.s3;

import dev.crimp.gateway.auth.Account;
import dev.crimp.gateway.catalog.Content;
import dev.crimp.gateway.checksum.Checksum;
import dev.crimp.gateway.checksum.ChecksumScheme;
import dev.crimp.gateway.xml.XmlWriter;
import io.netty.handler.codec.http.HttpHeaders;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;

/** The pieces that several replies have. */
final class Replies {
    static final String XML = "application/xml";
    static final String STORAGE_CLASS = "STANDARD";

    /** In whole seconds, as Last-Modified is: clients compare the two. */
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss'.000Z'").withZone(ZoneOffset.UTC);

    private Replies() {}

    static String time(Instant time) {
        return TIME.format(time);
    }

    static XmlWriter account(XmlWriter xml, String role, Account account) {
        return xml.start(role)
                .field("ID", account.id())
                .field("DisplayName", account.name())
                .end();
    }

    /** Who started an upload and will own its object, and how it is stored and summed. */
    static XmlWriter upload(XmlWriter xml, Account account, @Nullable ChecksumScheme scheme) {
        account(xml, "Initiator", account);
        return scheme(account(xml, "Owner", account).field("StorageClass", STORAGE_CLASS), scheme);
    }

    static XmlWriter scheme(XmlWriter xml, @Nullable ChecksumScheme scheme) {
        return scheme == null
                ? xml
                : xml.field("ChecksumAlgorithm", scheme.algorithm()).field("ChecksumType", scheme.type());
    }

    /** The ETag and any checksum of a part. */
    static XmlWriter digests(XmlWriter xml, Content content) {
        Checksum checksum = content.checksum();
        xml.field("ETag", content.quotedEtag());
        return checksum == null ? xml : xml.field(checksum.algorithm().element(), checksum.text());
    }

    /** The same of an object, whose checksum has a type too. */
    static XmlWriter objectDigests(XmlWriter xml, Content content) {
        Checksum checksum = content.checksum();
        return digests(xml, content)
                .field(
                        "ChecksumType",
                        checksum == null ? null : checksum.scheme().type());
    }

    static void checksum(HttpHeaders headers, @Nullable Checksum checksum) {
        if (checksum != null) {
            headers.set(checksum.algorithm().header(), checksum.text());
        }
    }

    static void checksumType(HttpHeaders headers, @Nullable Checksum checksum) {
        if (checksum != null) {
            headers.set(ChecksumScheme.TYPE_HEADER, checksum.scheme().type());
        }
    }
}
