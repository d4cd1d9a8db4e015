package dev.crimp.gateway.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetSocketAddress;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TypedValuesTest {
    private static final Environment ENVIRONMENT = new Environment(Map.of("HOME", "/home/ann"));

    @ParameterizedTest
    @CsvSource({
        "127.0.0.1:9000, 127.0.0.1, 9000",
        ":9000, 127.0.0.1, 9000",
        "9000, 127.0.0.1, 9000",
        ":0, 127.0.0.1, 0",
        "[::1]:9000, ::1, 9000",
        "0.0.0.0:80, 0.0.0.0, 80",
        "http://127.0.0.1:9000/, 127.0.0.1, 9000"
    })
    void readsListenAddresses(String text, String host, int port) {
        assertThat(Addresses.listen(text)).isEqualTo(new InetSocketAddress(host, port));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "127.0.0.1", "::1", ":65536", ":http", "https://127.0.0.1:9000"})
    void refusesWhatIsNoListenAddress(String text) {
        assertThatThrownBy(() -> Addresses.listen(text)).isInstanceOf(UsageException.class);
    }

    @ParameterizedTest
    @CsvSource({
        "http://minio:9000/, http://minio:9000",
        "HTTPS://s3.example.com, https://s3.example.com",
        "s3.example.com, https://s3.example.com",
        "192.0.2.1:9000, https://192.0.2.1:9000",
        "localhost:9000, http://localhost:9000",
        "[::1]:9000, http://[::1]:9000",
        ":9000, http://127.0.0.1:9000"
    })
    void aServerWithoutASchemeIsPlainOnlyOnLoopback(String text, String url) {
        assertThat(Addresses.server(text)).hasToString(url);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "s3://bucket", "http://host/bucket", "http://ann:hunter2@host", "host:99999", "a b"})
    void refusesWhatIsNoServer(String text) {
        assertThatThrownBy(() -> Addresses.server(text))
                .isInstanceOf(UsageException.class)
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @CsvSource({
        "s3://bucket, s3://bucket/",
        "s3://bucket/, s3://bucket/",
        "S3://bucket//a/b//, s3://bucket/a/b",
        "~/store/, /home/ann/store",
        "/srv/my store, /srv/my store"
    })
    void readsStores(String text, String store) {
        assertThat(StoreLocation.parse(text, ENVIRONMENT)).hasToString(store);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "s3://", "s3:/bucket", "s3:bucket", "gs://bucket", "http://minio/bucket", "~bob/store"})
    void neverTakesAMistypedStoreForAFolder(String text) {
        assertThatThrownBy(() -> StoreLocation.parse(text, ENVIRONMENT)).isInstanceOf(UsageException.class);
    }
}
