package dev.crimp.gateway.error;

import com.google.common.base.CaseFormat;

/** The error codes that Crimp answers with, and their HTTP statuses. */
public enum S3Error {
    ACCESS_DENIED(403),
    AUTHORIZATION_HEADER_MALFORMED(400),
    AUTHORIZATION_QUERY_PARAMETERS_ERROR(400),
    BAD_DIGEST(400),
    BUCKET_ALREADY_EXISTS(409),
    BUCKET_NOT_EMPTY(409),
    CONTENT_SHA256_MISMATCH(400, "XAmzContentSHA256Mismatch"),
    ENTITY_TOO_LARGE(400),
    ENTITY_TOO_SMALL(400),
    INCOMPLETE_BODY(400),
    INSUFFICIENT_STORAGE(507),
    INTERNAL_ERROR(500),
    INVALID_ACCESS_KEY_ID(403),
    INVALID_ARGUMENT(400),
    INVALID_BUCKET_NAME(400),
    INVALID_DIGEST(400),
    INVALID_PART(400),
    INVALID_PART_NUMBER(416),
    INVALID_PART_ORDER(400),
    INVALID_RANGE(416),
    INVALID_REQUEST(400),
    INVALID_URI(400, "InvalidURI"),
    KEY_TOO_LONG_ERROR(400),
    MALFORMED_TRAILER_ERROR(400),
    MALFORMED_XML(400, "MalformedXML"),
    MAX_MESSAGE_LENGTH_EXCEEDED(400),
    METADATA_TOO_LARGE(400),
    MISSING_CONTENT_LENGTH(411),
    NO_SUCH_BUCKET(404),
    NO_SUCH_KEY(404),
    NO_SUCH_UPLOAD(404),
    NOT_IMPLEMENTED(501),
    OPERATION_ABORTED(409),
    PRECONDITION_FAILED(412),
    REQUEST_TIME_TOO_SKEWED(403),
    REQUEST_TIMEOUT(400),
    SERVICE_UNAVAILABLE(503),
    SIGNATURE_DOES_NOT_MATCH(403),
    SLOW_DOWN(503);

    private final int status;
    private final String code;

    S3Error(int status) {
        this.status = status;
        code = CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.UPPER_CAMEL, name());
    }

    S3Error(int status, String code) {
        this.status = status;
        this.code = code;
    }

    public int status() {
        return status;
    }

    /** As clients know it, such as {@code NoSuchKey}. */
    public String code() {
        return code;
    }

    /** The message goes to the client. */
    public S3Exception because(String message) {
        return new S3Exception(this, message);
    }
}
