package dev.crimp.storage.blob;

import dev.crimp.storage.blob.DownstreamException.Reason;
import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.AwsProfileRegionProvider;
import software.amazon.awssdk.regions.providers.AwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.DefaultAwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.SystemSettingsRegionProvider;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** Sets the SDK up to ask of a server only what S3's imitators have too. */
final class S3Clients {
    /** How long a connection may be silent. */
    static final Duration SILENCE = Duration.ofSeconds(20);

    private static final int ATTEMPTS = 5;
    private static final int CONNECTIONS = 128;
    /** Smaller bodies are sent without waiting a round trip for {@code 100 Continue}. */
    private static final long SMALL_BODY = 1 << 20;

    private S3Clients() {}

    static S3Client create(@Nullable URI endpoint, AwsCredentialsProvider credentials, Duration silence)
            throws DownstreamException {
        Apache5HttpClient.Builder http = Apache5HttpClient.builder()
                .maxConnections(CONNECTIONS)
                .connectionTimeout(Duration.ofSeconds(3))
                .connectionAcquisitionTimeout(silence)
                .socketTimeout(silence);
        S3ClientBuilder builder = S3Client.builder()
                .region(region(endpoint))
                .credentialsProvider(credentials)
                .httpClientBuilder(defaults -> new UploadWatchdog(http.buildWithDefaults(defaults), silence))
                // Many servers refuse or misread checksum trailers and chunked signing.
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .serviceConfiguration(s3 -> s3.chunkedEncodingEnabled(false).expectContinueThresholdInBytes(SMALL_BODY))
                .overrideConfiguration(client -> client.addExecutionInterceptor(new ReplyBodies())
                        .addExecutionInterceptor(
                                new RetryWindow(silence.multipliedBy(3).dividedBy(2)))
                        .retryStrategy(AwsRetryStrategy.standardRetryStrategy().toBuilder()
                                .maxAttempts(ATTEMPTS)
                                .retryOnException(S3Errors::isWorthAnotherAttempt)
                                .build()));
        if (endpoint != null) {
            builder.endpointOverride(endpoint).forcePathStyle(true);
        }
        return builder.build();
    }

    private static Region region(@Nullable URI endpoint) throws DownstreamException {
        if (endpoint != null) {
            // The SDK's chain less its last link: the region of an EC2 host says nothing of another server.
            return new AwsRegionProviderChain(
                            new SystemSettingsRegionProvider(), new AwsProfileRegionProvider(), () -> Region.US_EAST_1)
                    .getRegion();
        }
        try {
            return new DefaultAwsRegionProviderChain().getRegion();
        } catch (SdkClientException e) {
            throw new DownstreamException(Reason.REFUSED, "the bucket's region is not set; set AWS_REGION", e);
        }
    }
}
