package dev.crimp.gateway.s3;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefusalTest extends GatewayFixture {
    @ParameterizedTest
    @CsvSource({
        "PUT,?acl,",
        "PUT,?if-match=abc,",
        "PUT,?tagging,",
        "PUT,?retention,",
        "PUT,?renameObject,",
        "PUT,?partNumber=1,",
        "DELETE,?tagging,",
        "DELETE,?versionId=3,",
        "GET,?versionId=3,",
        "GET,?attributes,",
        "POST,?restore,",
        "PATCH,'',",
        "PUT,?x-amz-acl=public-read,",
        "PUT,?X-Amz-Server-Side-Encryption=aws:kms,",
        "PUT,'',x-amz-server-side-encryption: aws:kms",
        "PUT,'',x-amz-server-side-encryption-customer-algorithm: AES256",
        "GET,'',x-amz-server-side-encryption-customer-key: a2V5",
        "POST,?uploads,x-amz-object-lock-mode: COMPLIANCE",
        "PUT,'',x-amz-object-lock-legal-hold: ON",
        "PUT,'',x-amz-acl: public-read",
        "PUT,'',x-amz-grant-read: id=1",
        "PUT,'',x-amz-tagging: a=b",
        "PUT,'',x-amz-write-offset-bytes: 3",
        "PUT,'',Content-Range: bytes 3-5/6",
        "PUT,'',If-None-Match: abc",
        "PUT,'',x-amz-storage-class: GLACIER",
        "PUT,'',x-amz-copy-source: a/b?versionId=3",
        "DELETE,'',If-Match: abc",
        "DELETE,'',x-amz-if-match-size: 9"
    })
    void whatIsNotImplementedIsNeverTakenForThePlainOperation(String method, String query, String header)
            throws IOException {
        put("key", "old");
        Signer signer = request(method, "/key" + query).body("new");
        assertThat(send(header == null ? signer : signer.with(header)).outcome())
                .isEqualTo("501 NotImplemented");
        assertThat(get("key")).isEqualTo("old");
    }

    @ParameterizedTest
    @CsvSource({"DELETE,?policy", "DELETE,?lifecycle", "PUT,?versioning", "GET,?versions", "POST,''"})
    void soItIsWithABucketsSubresources(String method, String query) throws IOException {
        assertThat(send(request(method, query)).outcome()).isEqualTo("501 NotImplemented");
        assertThat(send(request("HEAD", "")).status()).isEqualTo(200);
    }

    @Test
    void acceptsHeadersThatAskForWhatIsSoAnyway() throws IOException {
        send(request("PUT", "/key")
                .with("x-amz-acl: private", "x-amz-storage-class: STANDARD", "x-amz-server-side-encryption: AES256")
                .body("x"));
        assertThat(send(request("GET", "/key?versionId=null&x-id=GetObject")).headers())
                .containsEntry("x-amz-server-side-encryption", "AES256");
        assertThat(s3.getObjectTagging(b -> b.bucket(bucket).key("key")).tagSet())
                .isEmpty();
    }

    @Test
    void aDocumentThatIsRefusedDeletesNothing() throws IOException {
        put("key", "old");
        String object = "<Object><Key>key</Key></Object>";
        var outcomes = Map.of(
                "<!DOCTYPE d [<!ENTITY k 'key'>]><Delete><Object><Key>&k;</Key></Object></Delete>",
                "400 MalformedXML",
                "<Delete>" + object,
                "400 MalformedXML",
                "<Delete>" + object + "</Delete><more/>",
                "400 MalformedXML",
                "<Delete>" + object + "<Object><Key>\377</Key></Object></Delete>",
                "400 MalformedXML",
                "<Delete>" + object + "<Object><Key>&#xD800;</Key></Object></Delete>",
                "400 MalformedXML",
                "<Delete>" + object + "<Quiet>" + "<a>".repeat(9) + "</a>".repeat(9) + "</Quiet></Delete>",
                "400 MalformedXML",
                "<Delete>" + object.repeat(1001) + "</Delete>",
                "400 MalformedXML",
                "<Delete>" + object + " ".repeat(8 << 20) + "</Delete>",
                "400 MaxMessageLengthExceeded");
        for (var each : outcomes.entrySet()) {
            assertThat(send(request("POST", "?delete").body(each.getKey())).outcome())
                    .as("%.99s", each.getKey())
                    .isEqualTo(each.getValue());
        }
        assertThat(get("key")).isEqualTo("old");
    }
}
