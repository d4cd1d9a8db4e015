package dev.crimp.gateway.s3;

import com.google.common.primitives.Ints;
import dev.crimp.gateway.auth.Account;
import dev.crimp.gateway.auth.Caller;
import dev.crimp.gateway.body.Payload;
import dev.crimp.gateway.body.Transfers;
import dev.crimp.gateway.catalog.Bucket;
import dev.crimp.gateway.catalog.ObjectName;
import dev.crimp.gateway.catalog.Part;
import dev.crimp.gateway.catalog.WriteCondition;
import dev.crimp.gateway.checksum.Checksum;
import dev.crimp.gateway.error.S3Error;
import dev.crimp.gateway.error.S3Exception;
import dev.crimp.gateway.http.Exchange;
import dev.crimp.gateway.xml.XmlWriter;
import io.netty.handler.codec.http.HttpHeaders;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An authenticated request, and the means to answer it. */
final class S3Request {
    private final Exchange exchange;
    private final Map<String, String> query;
    private final Address address;
    private final Caller caller;
    private final Access access;
    private final Transfers transfers;
    private final HttpHeaders headers;

    S3Request(
            Exchange exchange,
            Map<String, String> query,
            Address address,
            Caller caller,
            Access access,
            Transfers transfers)
            throws S3Exception {
        this.exchange = exchange;
        this.query = query;
        this.address = address;
        this.caller = caller;
        this.access = access;
        this.transfers = transfers;
        headers = RequestHeaders.gather(exchange.headers(), query);
    }

    Exchange exchange() {
        return exchange;
    }

    Address address() {
        return address;
    }

    Access access() {
        return access;
    }

    Account account() {
        return caller.account();
    }

    Bucket bucket() throws IOException {
        return access.bucket(address.bucket());
    }

    ObjectName object() throws IOException {
        return access.object(address);
    }

    /** Each at most once, and with those that a presigned URL carries in its query. */
    HttpHeaders headers() {
        return headers;
    }

    @Nullable
    String header(String name) {
        return headers.get(name);
    }

    Map<String, String> query() {
        return query;
    }

    /** Empty if absent. */
    String parameter(String name) {
        return query.getOrDefault(name, "");
    }

    /** A parameter that is not negative, and counts as {@code most} if it is more. */
    int count(String name, int absent, int most) throws S3Exception {
        Integer value = parameter(name).isEmpty() ? Integer.valueOf(absent) : Ints.tryParse(parameter(name));
        if (value == null || value < 0) {
            throw S3Error.INVALID_ARGUMENT.because(name + " is not an integer from 0 to " + Integer.MAX_VALUE + ".");
        }
        return Math.min(value, most);
    }

    int partNumber() throws S3Exception {
        Integer number = Ints.tryParse(parameter("partNumber"));
        if (number == null || number < 1 || number > Part.LAST_NUMBER) {
            throw S3Error.INVALID_ARGUMENT.because("partNumber is an integer from 1 to " + Part.LAST_NUMBER + ".");
        }
        return number;
    }

    WriteCondition writeCondition() throws S3Exception {
        String ifNoneMatch = header("If-None-Match");
        if (ifNoneMatch != null && !EntityTags.unquote(ifNoneMatch).equals("*")) {
            throw S3Error.NOT_IMPLEMENTED.because("On a write, If-None-Match can only be *.");
        }
        String ifMatch = header("If-Match");
        return new WriteCondition(ifMatch == null ? null : EntityTags.parse(ifMatch)::matches, ifNoneMatch != null);
    }

    /** The body of an object or a part. */
    Payload payload() throws S3Exception {
        if (!headers.contains("Content-Length") && !headers.contains("Transfer-Encoding")) {
            throw S3Error.MISSING_CONTENT_LENGTH.because("The request has no Content-Length.");
        }
        return new Payload(exchange.body(), headers, caller, Checksum.in(headers));
    }

    /** Reads and checks a document, and holds memory for it while the handler runs. */
    void withDocument(int limit, @Nullable Checksum checksum, Transfers.DocumentHandler handler) throws IOException {
        transfers.withDocument(new Payload(exchange.body(), headers, caller, checksum), limit, handler);
    }

    HttpHeaders replyHeaders() {
        return exchange.responseHeaders();
    }

    void reply(int status) throws IOException {
        exchange.respond(status);
    }

    void reply(XmlWriter document) throws IOException {
        exchange.respond(200, Replies.XML, document.toBytes());
    }
}
