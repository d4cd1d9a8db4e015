package dev.crimp.gateway.s3;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.crimp.gateway.auth.Credentials;
import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import software.amazon.awssdk.checksums.DefaultChecksumAlgorithm;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;
import software.amazon.awssdk.http.auth.spi.signer.SignRequest;
import software.amazon.awssdk.http.auth.spi.signer.SignedRequest;
import software.amazon.awssdk.identity.spi.AwsCredentialsIdentity;

/** Has the AWS SDK's signer turn a request into bytes, one for each char, which a test may then change. */
final class Signer {
    static final Credentials CREDENTIALS = new Credentials("tester", "not a secret");

    private final SdkHttpRequest.Builder request;
    private final SignRequest.Builder<AwsCredentialsIdentity> signing = SignRequest.builder(
                    AwsCredentialsIdentity.create(CREDENTIALS.accessKey(), CREDENTIALS.secretKey()))
            .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, "s3")
            .putProperty(AwsV4HttpSigner.REGION_NAME, "anywhere-1")
            .putProperty(AwsV4HttpSigner.DOUBLE_URL_ENCODE, false)
            .putProperty(AwsV4HttpSigner.NORMALIZE_PATH, false);
    private String body = "";

    /** The signer leaves a body unsigned only if it believes that it goes over TLS. */
    Signer(String method, String target) {
        request = SdkHttpRequest.builder()
                .method(SdkHttpMethod.fromValue(method))
                .uri(URI.create("https://localhost" + target));
    }

    Signer host(String host) {
        request.host(host);
        return this;
    }

    /** Each as {@code name: value}. */
    Signer with(String... headers) {
        for (String header : headers) {
            request.appendHeader(header.substring(0, header.indexOf(": ")), header.substring(header.indexOf(": ") + 2));
        }
        return this;
    }

    Signer body(String bytes) {
        body = bytes;
        return this;
    }

    /** By the value of x-amz-content-sha256, or {@code HASHED}. */
    Signer framing(String name) {
        signing.putProperty(AwsV4HttpSigner.PAYLOAD_SIGNING_ENABLED, !name.contains("UNSIGNED"))
                .putProperty(AwsV4HttpSigner.CHUNK_ENCODING_ENABLED, name.startsWith("STREAMING"));
        if (name.endsWith("TRAILER")) {
            signing.putProperty(AwsV4HttpSigner.CHECKSUM_ALGORITHM, DefaultChecksumAlgorithm.CRC32);
        }
        return this;
    }

    Signer service(String name) {
        signing.putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, name);
        return this;
    }

    Signer minutesAgo(int minutes) {
        signing.putProperty(
                AwsV4HttpSigner.SIGNING_CLOCK, Clock.offset(Clock.systemUTC(), Duration.ofMinutes(-minutes)));
        return this;
    }

    Signer presignedFor(Duration lifetime) {
        signing.putProperty(AwsV4HttpSigner.AUTH_LOCATION, AwsV4HttpSigner.AuthLocation.QUERY_STRING)
                .putProperty(AwsV4HttpSigner.EXPIRATION_DURATION, lifetime);
        return framing("UNSIGNED-PAYLOAD");
    }

    String sign() throws IOException {
        request.putHeader("Content-Length", "" + body.length());
        SignedRequest signed = AwsV4HttpSigner.create()
                .sign(signing.request(request.build())
                        .payload(ContentStreamProvider.fromByteArray(body.getBytes(ISO_8859_1)))
                        .build());
        SdkHttpRequest head = signed.request();
        var out = new StringBuilder(head.method() + " " + head.encodedPath()
                + head.encodedQueryParameters().map(query -> "?" + query).orElse("") + " HTTP/1.1\r\n");
        head.forEachHeader((name, values) -> values.forEach(value -> out.append(name + ": " + value + "\r\n")));
        return out + "\r\n"
                + new String(signed.payload().orElseThrow().newStream().readAllBytes(), ISO_8859_1);
    }
}
