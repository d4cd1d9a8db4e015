package dev.crimp.gateway.s3;

import com.google.common.base.CharMatcher;
import dev.crimp.gateway.auth.Authenticator;
import dev.crimp.gateway.auth.Caller;
import dev.crimp.gateway.body.Transfers;
import dev.crimp.gateway.catalog.BucketCatalog;
import dev.crimp.gateway.catalog.Catalog;
import dev.crimp.gateway.error.S3Exception;
import dev.crimp.gateway.http.Exchange;
import dev.crimp.gateway.http.Handler;
import dev.crimp.gateway.http.HttpDates;
import dev.crimp.gateway.http.MemoryBudget;
import dev.crimp.gateway.http.RequestTarget;
import dev.crimp.gateway.xml.XmlWriter;
import java.io.IOException;
import java.time.InstantSource;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Takes each request through authentication and routing to its operation, and renders whatever goes wrong. */
public final class S3Handler implements Handler {
    private final Authenticator authenticator;
    private final List<String> domains;
    private final BucketCatalog buckets;
    private final Transfers transfers;
    private final Routes routes;
    private final InstantSource clock;
    private final RandomGenerator random;

    /** A host name under {@code localhost} or one of the domains names a bucket. */
    public S3Handler(
            Authenticator authenticator,
            List<String> domains,
            Catalog catalog,
            Transfers transfers,
            MemoryBudget memory,
            InstantSource clock,
            RandomGenerator random) {
        this.authenticator = authenticator;
        this.domains = Stream.concat(domains.stream(), Stream.of("localhost"))
                .map(domain -> CharMatcher.is('.').trimFrom(domain.toLowerCase(Locale.ROOT)))
                .toList();
        this.transfers = transfers;
        this.clock = clock;
        this.random = random;
        buckets = catalog.buckets();
        routes = new Routes(catalog, transfers, memory);
    }

    @Override
    public void handle(Exchange exchange) throws IOException {
        String id = HexFormat.of().withUpperCase().toHexDigits(random.nextLong());
        resetHeaders(exchange, id);
        try {
            RequestTarget target = RequestTarget.parse(exchange.target());
            Caller caller = authenticator.authenticate(exchange, target);
            Address address = Address.of(exchange.headers().get("Host"), target.path(), domains);
            var request = new S3Request(
                    exchange, target.query(), address, caller, new Access(buckets, caller.account()), transfers);
            routes.find(request).handler().handle(request);
        } catch (IOException | RuntimeException failure) {
            if (Thread.currentThread().isInterrupted()) {
                // The server is closing: nothing has gone wrong, and nobody is left to answer.
                throw failure;
            }
            S3Exception refusal = Failures.explain(failure, exchange, id);
            if (!exchange.hasBegun()) {
                resetHeaders(exchange, id);
                XmlWriter xml = XmlWriter.error()
                        .field("Code", refusal.error().code())
                        .field("Message", refusal.getMessage())
                        .field("RequestId", id);
                exchange.respond(refusal.error().status(), Replies.XML, xml.toBytes());
            }
        }
    }

    private void resetHeaders(Exchange exchange, String id) {
        exchange.responseHeaders()
                .clear()
                .set("Date", HttpDates.format(clock.instant()))
                .set("Server", "Crimp")
                .set("x-amz-request-id", id);
    }
}
