package dev.crimp.storage.blob;

import com.google.common.base.Throwables;
import dev.crimp.storage.blob.DownstreamException.Reason;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Objects;
import java.util.Set;
import software.amazon.awssdk.core.exception.AbortedException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** What the SDK's exceptions mean for a store. */
final class S3Errors {
    /** Ceph and MinIO send these with statuses that would pass for a refusal. */
    private static final Set<String> FULL = Set.of("QuotaExceeded", "XMinioAdminBucketQuotaExceeded");

    private static final Set<String> TRANSIENT =
            Set.of("ConditionalRequestConflict", "OperationAborted", "BadDigest", "IncompleteBody", "RequestTimeout");

    private S3Errors() {}

    /** Only this code will do: a missing bucket and a proxy's error page have status 404 too. */
    static boolean isAbsent(S3Exception e) {
        return code(e).equals("NoSuchKey");
    }

    /** Besides what the SDK retries itself. A conditional write gets 409 when it races another, with no winner yet. */
    static boolean isWorthAnotherAttempt(Throwable failure) {
        return failure instanceof S3Exception e && (e.statusCode() == 409 || TRANSIENT.contains(code(e)));
    }

    static IOException explain(String action, SdkException cause) {
        if (cause instanceof AbortedException || Thread.currentThread().isInterrupted()) {
            Thread.currentThread().interrupt();
            return new InterruptedIOException("interrupted: cannot " + action);
        }
        if (cause instanceof S3Exception reply) {
            return explainReply(action, reply);
        }
        if (String.valueOf(cause.getMessage()).contains("Unable to load credentials")) {
            String advice = "no credentials; set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE";
            return failure(Reason.REFUSED, action, advice, cause);
        }
        String advice = Throwables.getRootCause(cause) + "; check the endpoint and the network";
        return failure(Reason.UNAVAILABLE, action, advice, cause);
    }

    private static DownstreamException explainReply(String action, S3Exception e) {
        int status = e.statusCode();
        String code = code(e);
        String message =
                e.awsErrorDetails() == null ? null : e.awsErrorDetails().errorMessage();
        String reply = status + " " + code + (message == null ? "" : " (" + message + ")") + "; ";
        if (status == 507 || FULL.contains(code)) {
            return failure(Reason.FULL, action, reply + "free some space or raise the quota", e);
        }
        if ((status >= 500 && status != 501) || status == 408 || status == 429 || isWorthAnotherAttempt(e)) {
            return failure(Reason.UNAVAILABLE, action, reply + "try again later", e);
        }
        String remedy = switch (code) {
            case "NoSuchBucket" -> "create the bucket, or check its name";
            case "PermanentRedirect", "AuthorizationHeaderMalformed" -> "set AWS_REGION to the bucket's region";
            case "RequestTimeTooSkewed" -> "set this machine's clock";
            case "NotImplemented" ->
                "if the server lacks If-None-Match and only one gateway will ever run at a time,"
                        + " pass --single-writer";
            default ->
                status == 401 || status == 403
                        ? "check the credentials, and that they may list, read, write and delete there"
                        : "check the endpoint and the bucket's name";
        };
        return failure(Reason.REFUSED, action, reply + remedy, e);
    }

    private static String code(S3Exception e) {
        return e.awsErrorDetails() == null
                ? ""
                : Objects.toString(e.awsErrorDetails().errorCode(), "");
    }

    private static DownstreamException failure(Reason reason, String action, String advice, SdkException cause) {
        String oneLine = advice.replaceAll("[\\s\\p{Cntrl}]+", " ");
        return new DownstreamException(reason, "cannot " + action + ": " + oneLine, cause);
    }
}
