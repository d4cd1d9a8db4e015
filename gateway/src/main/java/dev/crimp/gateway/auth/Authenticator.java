package dev.crimp.gateway.auth;

import com.google.common.base.CharMatcher;
import com.google.common.base.Joiner;
import dev.crimp.gateway.error.S3Error;
import dev.crimp.gateway.error.S3Exception;
import dev.crimp.gateway.http.Exchange;
import dev.crimp.gateway.http.PercentCoding;
import dev.crimp.gateway.http.RequestTarget;
import io.netty.handler.codec.http.HttpHeaders;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;

/** Checks a request's Signature Version 4, for one service in any region. */
public final class Authenticator {
    private static final Duration SKEW = Duration.ofMinutes(15);
    private static final CharMatcher BLANK = CharMatcher.anyOf(" \t");

    private final Credentials credentials;
    private final String service;
    private final InstantSource clock;

    /** The credentials are those of {@link Account#FIRST}. */
    public Authenticator(Credentials credentials, String service, InstantSource clock) {
        this.service = service;
        this.credentials = credentials;
        this.clock = clock;
    }

    /** Reads none of the body. */
    public Caller authenticate(Exchange exchange) throws S3Exception {
        return authenticate(exchange, RequestTarget.parse(exchange.target()));
    }

    /** For a caller that has parsed the target already. */
    public Caller authenticate(Exchange exchange, RequestTarget target) throws S3Exception {
        Claim claim = Claim.of(exchange.headers(), target.query());
        claim.checkService(service);
        if (!claim.accessKey().equals(credentials.accessKey())) {
            throw S3Error.INVALID_ACCESS_KEY_ID.because("There is no such access key.");
        }
        checkTime(claim);
        checkCoverage(claim, exchange.headers());
        var chain = new SignatureChain(credentials.secretKey(), claim.timestamp(), claim.scope());
        String rest = String.join(
                "\n",
                canonicalQuery(target),
                canonicalHeaders(claim, exchange.headers()),
                String.join(";", claim.signedHeaders()),
                claim.payloadHash());
        // Most clients sign the path as they send it, and some its canonical spelling. Both name the same key.
        for (String path : List.of(target.rawPath(), PercentCoding.encodePath(target.path()))) {
            if (chain.acceptsRequest(String.join("\n", exchange.method(), path, rest), claim.signature())) {
                return new Caller(Account.FIRST, claim.payloadHash(), chain);
            }
        }
        throw S3Error.SIGNATURE_DOES_NOT_MATCH.because("The signature does not match. Check the secret key.");
    }

    private void checkTime(Claim claim) throws S3Exception {
        Duration age = Duration.between(claim.time(), clock.instant());
        Duration lifetime = claim.lifetime();
        if (lifetime == null) {
            if (age.abs().compareTo(SKEW) > 0) {
                throw S3Error.REQUEST_TIME_TOO_SKEWED.because(
                        "The request's time is over 15 minutes from the server's.");
            }
        } else if (age.compareTo(lifetime) > 0) {
            throw S3Error.ACCESS_DENIED.because("Request has expired");
        } else if (age.plus(SKEW).isNegative()) {
            throw S3Error.ACCESS_DENIED.because("Request is not valid yet");
        }
    }

    /** Whoever holds a signed request must not be able to change what it does by adding headers. */
    private static void checkCoverage(Claim claim, HttpHeaders headers) throws S3Exception {
        for (String header : headers.names()) {
            String name = header.toLowerCase(Locale.ROOT);
            boolean matters = name.equals("host") || (name.startsWith("x-amz-") && !name.equals(Claim.CONTENT_SHA256));
            if (matters && !claim.signedHeaders().contains(name)) {
                throw S3Error.ACCESS_DENIED.because("The header " + name + " is not signed.");
            }
        }
    }

    private static String canonicalQuery(RequestTarget target) {
        var sorted = new TreeMap<String, String>();
        target.query().forEach((name, value) -> sorted.put(PercentCoding.encode(name), PercentCoding.encode(value)));
        sorted.remove(Claim.SIGNATURE);
        return Joiner.on('&').withKeyValueSeparator('=').join(sorted);
    }

    private static String canonicalHeaders(Claim claim, HttpHeaders headers) {
        var lines = new StringBuilder();
        for (String name : claim.signedHeaders()) {
            String values = String.join(",", headers.getAll(name));
            lines.append(name)
                    .append(':')
                    .append(BLANK.trimAndCollapseFrom(values, ' '))
                    .append('\n');
        }
        return lines.toString();
    }
}
