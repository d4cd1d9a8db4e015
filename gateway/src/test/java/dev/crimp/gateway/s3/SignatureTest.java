package dev.crimp.gateway.s3;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crimp.gateway.admin.AdminHandler;
import dev.crimp.gateway.admin.Stats;
import dev.crimp.gateway.auth.Authenticator;
import dev.crimp.gateway.http.HttpLimits;
import dev.crimp.gateway.http.HttpServer;
import dev.crimp.gateway.http.Wire;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SignatureTest extends GatewayFixture {
    @ParameterizedTest
    @CsvSource({
        "/key,/kez,403 SignatureDoesNotMatch",
        "PUT /,DELETE /,403 SignatureDoesNotMatch",
        "x-id=Put,x-id=Get,403 SignatureDoesNotMatch",
        "blue,pink,403 SignatureDoesNotMatch",
        "Host: localhost,Host: elsewhere,403 SignatureDoesNotMatch",
        "anywhere-1,anywhere-2,403 SignatureDoesNotMatch",
        "tester,stranger,403 InvalidAccessKeyId",
        "Host:,'x-amz-meta-extra: 1\r\nHost:',403 AccessDenied"
    })
    void refusesARequestThatWasChangedAfterSigning(String from, String to, String outcome) throws IOException {
        for (boolean presigned : List.of(false, true)) {
            Signer signer = request("PUT", "/key?x-id=Put")
                    .with("x-amz-meta-colour: blue")
                    .body("new");
            String signed = (presigned ? signer.presignedFor(Duration.ofHours(1)) : signer).sign();
            put("key", "old");
            assertThat(send(signed.replace(from, to)).outcome()).isEqualTo(outcome);
            assertThat(get("key")).isEqualTo("old");
            assertThat(send(signed).outcome()).isEqualTo("200");
        }
    }

    @ParameterizedTest
    @CsvSource({"14,200", "-14,200", "16,403 RequestTimeTooSkewed", "-16,403 RequestTimeTooSkewed"})
    void allowsFifteenMinutesOfSkew(int minutesAgo, String outcome) throws IOException {
        assertThat(send(request("GET", "").minutesAgo(minutesAgo)).outcome()).isEqualTo(outcome);
    }

    @ParameterizedTest
    @CsvSource({"59,200", "61,403 AccessDenied", "-16,403 AccessDenied"})
    void aPresignedUrlWorksOnlyInItsTime(int minutesAgo, String outcome) throws IOException {
        assertThat(send(request("GET", "").minutesAgo(minutesAgo).presignedFor(Duration.ofHours(1)))
                        .outcome())
                .isEqualTo(outcome);
    }

    @Test
    void refusesWhatIsNotSignedWithVersion4() throws IOException {
        String plain = "GET /" + bucket + " HTTP/1.1\r\nHost: localhost\r\n";
        assertThat(send(plain + "\r\n").outcome()).isEqualTo("403 AccessDenied");
        assertThat(send(plain + "Authorization: AWS tester:abc\r\n\r\n").outcome())
                .isEqualTo("400 InvalidRequest");
        assertThat(send(plain + "Authorization: AWS4-HMAC-SHA256 x\r\n\r\n").outcome())
                .isEqualTo("400 AuthorizationHeaderMalformed");
    }

    @Test
    void acceptsAPathSignedAsSentOrCanonically() throws IOException {
        put("a=b", "text");
        assertThat(send(request("GET", "/a=b")).body()).isEqualTo("text");
        assertThat(send(request("GET", "/a%3Db").sign().replace("%3D", "=")).body())
                .isEqualTo("text");
    }

    @Test
    void neitherPortTakesWhatWasSignedForTheOther() throws IOException {
        s3.createBucket(b -> b.bucket("stats"));
        String forS3 = new Signer("GET", "/stats").sign();
        String forAdmin =
                new Signer("GET", "/stats").service(AdminHandler.SERVICE).sign();
        assertThat(send(forS3).status()).isEqualTo(200);
        assertThat(send(forAdmin).outcome()).isEqualTo("400 AuthorizationHeaderMalformed");
        var handler = new AdminHandler(
                new Authenticator(Signer.CREDENTIALS, AdminHandler.SERVICE, Clock.systemUTC()),
                () -> Stats.of(catalog.usage(), store.usage()));
        try (var admin = HttpServer.start(
                        new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), HttpLimits.DEFAULT, handler);
                Wire wire = new Wire(admin.address())) {
            assertThat(wire.send(forAdmin).reply().status()).isEqualTo(200);
            assertThat(wire.send(forS3).reply().status()).isEqualTo(400);
        }
    }
}
