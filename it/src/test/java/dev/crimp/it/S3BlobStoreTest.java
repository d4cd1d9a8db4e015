package dev.crimp.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crimp.storage.blob.BlobStore;
import dev.crimp.storage.blob.BlobStoreContract;
import dev.crimp.storage.blob.S3BlobStore;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** The BlobStore contract against a real S3 server. */
class S3BlobStoreTest extends BlobStoreContract {
    private Downstream server;
    private String bucket;

    @Override
    protected BlobStore newStore() throws Exception {
        server = Downstream.shared();
        bucket = server.newBucket();
        return S3BlobStore.connect(bucket, "my store+1", server.endpoint());
    }

    @Test
    void aPrefixDoesNotMatchItsSiblings() throws IOException {
        try (BlobStore sibling = S3BlobStore.connect(bucket, "my store+12", server.endpoint())) {
            sibling.put("config", content(1));
        }
        assertThat(names("")).isEmpty();
    }

    @Test
    void aMissingBucketIsNotAnEmptyStore() throws IOException {
        try (BlobStore missing = S3BlobStore.connect("no-such-bucket", "", server.endpoint())) {
            assertThatThrownBy(() -> missing.get("config")).hasMessageContaining("create the bucket");
            assertThatThrownBy(() -> missing.list("", _ -> true)).hasMessageContaining("create the bucket");
        }
    }
}
