package dev.crimp.gateway.s3;

import dev.crimp.gateway.auth.Account;
import dev.crimp.gateway.catalog.Bucket;
import dev.crimp.gateway.catalog.BucketCatalog;
import dev.crimp.gateway.catalog.ObjectName;
import dev.crimp.gateway.error.S3Error;
import java.io.IOException;

/** Decides what an account may touch. Handlers get their buckets only from here. */
record Access(BucketCatalog buckets, Account account) {
    Bucket bucket(String name) throws IOException {
        Bucket bucket = buckets.get(name);
        if (!bucket.owner().equals(account.id())) {
            throw S3Error.ACCESS_DENIED.because("The bucket belongs to another account.");
        }
        return bucket;
    }

    ObjectName object(Address address) throws IOException {
        return ObjectName.of(bucket(address.bucket()), address.key());
    }
}
