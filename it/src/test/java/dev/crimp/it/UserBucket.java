package dev.crimp.it;

import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.S3Object;

/** The one bucket that a test uses on a gateway, through the AWS SDK. */
record UserBucket(S3Client s3) {
    static final String NAME = "nightly-backups";

    void create() {
        s3.createBucket(request -> request.bucket(NAME));
    }

    void put(String key, byte[] content) {
        put(key, RequestBody.fromBytes(content));
    }

    void put(String key, RequestBody content) {
        s3.putObject(request -> request.bucket(NAME).key(key), content);
    }

    /** Sends the last part first. */
    void putInParts(String key, List<RequestBody> parts) {
        String id = s3.createMultipartUpload(request -> request.bucket(NAME).key(key))
                .uploadId();
        List<CompletedPart> sent = new ArrayList<>();
        for (int index = parts.size() - 1; index >= 0; index--) {
            int number = index + 1;
            String etag = s3.uploadPart(
                            request ->
                                    request.bucket(NAME).key(key).uploadId(id).partNumber(number),
                            parts.get(index))
                    .eTag();
            sent.addFirst(CompletedPart.builder().partNumber(number).eTag(etag).build());
        }
        s3.completeMultipartUpload(
                request -> request.bucket(NAME).key(key).uploadId(id).multipartUpload(upload -> upload.parts(sent)));
    }

    InputStream open(String key) {
        return s3.getObject(request -> request.bucket(NAME).key(key));
    }

    byte[] get(String key) {
        return s3.getObjectAsBytes(request -> request.bucket(NAME).key(key)).asByteArray();
    }

    void delete(String key) {
        s3.deleteObject(request -> request.bucket(NAME).key(key));
    }

    List<String> keys() {
        return s3.listObjectsV2Paginator(request -> request.bucket(NAME)).contents().stream()
                .map(S3Object::key)
                .toList();
    }
}
