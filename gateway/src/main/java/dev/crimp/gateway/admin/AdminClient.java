package dev.crimp.gateway.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crimp.gateway.auth.Credentials;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;
import software.amazon.awssdk.identity.spi.AwsCredentialsIdentity;

/** Talks to a gateway's admin port. */
public record AdminClient(URI server, Credentials credentials) {
    private static final int CONNECT_MILLIS = 10_000;
    /** Counting a large store's bytes lists all of it. */
    private static final int REPLY_MILLIS = 600_000;

    public Stats stats() throws IOException {
        return Stats.fromJson(get(AdminHandler.STATS));
    }

    private String get(String path) throws IOException {
        HttpURLConnection connection = signedGet(server.resolve(path));
        int status;
        try {
            status = connection.getResponseCode();
        } catch (IOException e) {
            throw new IOException(
                    "no gateway answers at %s (%s); start `crimp serve`, or pass --admin"
                            .formatted(server, e.getMessage()),
                    e);
        }
        if (connection.getHeaderField(AdminHandler.MARK) == null) {
            throw new IOException(
                    server + " is not a gateway's admin port; pass --admin the address of its --admin-listen");
        }
        try (InputStream body = status == 200 ? connection.getInputStream() : connection.getErrorStream()) {
            String text = body == null ? "" : new String(body.readAllBytes(), UTF_8);
            return switch (status) {
                case 200 -> text;
                case 403 ->
                    throw new IOException(
                            "%s refused the credentials (%s); set CRIMP_ACCESS_KEY and CRIMP_SECRET_KEY as the gateway has them"
                                    .formatted(server, text));
                default -> throw new IOException("%s answered %d: %s".formatted(server, status, text));
            };
        }
    }

    private HttpURLConnection signedGet(URI url) throws IOException {
        SdkHttpRequest signed = AwsV4HttpSigner.create()
                .sign(signing -> signing.identity(
                                AwsCredentialsIdentity.create(credentials.accessKey(), credentials.secretKey()))
                        .request(SdkHttpRequest.builder()
                                .method(SdkHttpMethod.GET)
                                .uri(url)
                                .build())
                        .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, AdminHandler.SERVICE)
                        .putProperty(AwsV4HttpSigner.REGION_NAME, "us-east-1"))
                .request();
        var connection = (HttpURLConnection) url.toURL().openConnection();
        connection.setConnectTimeout(CONNECT_MILLIS);
        connection.setReadTimeout(REPLY_MILLIS);
        connection.setInstanceFollowRedirects(false);
        signed.forEachHeader((name, values) -> connection.setRequestProperty(name, values.getFirst()));
        return connection;
    }
}
