package dev.crimp.gateway.s3;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.crimp.gateway.error.S3Error;
import dev.crimp.gateway.error.S3Exception;
import dev.crimp.gateway.http.ClientException;
import dev.crimp.gateway.http.Exchange;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.storage.blob.DownstreamException;
import dev.crimp.storage.meta.FencedException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Says what a failure means to the client, and logs those that the operator must know of. */
final class Failures {
    private static final Logger LOG = LoggerFactory.getLogger(Failures.class);
    private static final CharMatcher UNPRINTABLE = CharMatcher.inRange('!', '~').negate();

    private Failures() {}

    static S3Exception explain(Exception failure, Exchange exchange, String id) {
        return switch (failure) {
            case S3Exception refusal -> refusal;
            case ClientException client ->
                (client.isStalled() ? S3Error.REQUEST_TIMEOUT : S3Error.INCOMPLETE_BODY)
                        .because(String.valueOf(client.getMessage()));
            case DownstreamException downstream -> {
                LOG.warn("{} failed downstream: {}", describe(exchange, id), downstream.getMessage());
                yield downstream.reason() == DownstreamException.Reason.FULL
                        ? S3Error.INSUFFICIENT_STORAGE.because("The store is full.")
                        : S3Error.SERVICE_UNAVAILABLE.because("The store cannot be reached. Try again.");
            }
            case FencedException fenced -> {
                LOG.warn("{} was refused: {}", describe(exchange, id), fenced.getMessage());
                yield S3Error.SERVICE_UNAVAILABLE.because("Another gateway has taken the store over.");
            }
            case DamageException damage -> {
                LOG.error("{} met damage: {}", describe(exchange, id), damage.getMessage());
                yield S3Error.INTERNAL_ERROR.because("Stored data is damaged. The gateway's log says more.");
            }
            default -> {
                LOG.error("{} failed", describe(exchange, id), failure);
                yield S3Error.INTERNAL_ERROR.because("The gateway failed. Its log says more.");
            }
        };
    }

    /** The path stays encoded, and the query is left out because a presigned one is a credential. */
    private static String describe(Exchange exchange, String id) {
        String path = Splitter.on('?').splitToList(exchange.target()).getFirst();
        return "Request " + id + " (" + exchange.method() + " " + UNPRINTABLE.replaceFrom(path, '?') + ")";
    }
}
