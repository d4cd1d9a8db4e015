package dev.crimp.gateway.auth;

import static com.google.common.base.Preconditions.checkArgument;

/** What a client signs with. */
public record Credentials(String accessKey, String secretKey) {
    public Credentials {
        checkArgument(!accessKey.isEmpty() && !secretKey.isEmpty(), "an access key or secret key is empty");
    }

    @Override
    public String toString() {
        return accessKey;
    }
}
