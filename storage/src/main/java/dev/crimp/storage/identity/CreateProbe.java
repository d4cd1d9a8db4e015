package dev.crimp.storage.identity;

import dev.crimp.storage.blob.BlobStore;
import dev.crimp.storage.blob.DownstreamException;
import dev.crimp.storage.blob.DownstreamException.Reason;
import java.io.IOException;

/** Finds out whether the downstream has create-if-absent, without which two gateways overwrite each other's log. */
final class CreateProbe {
    static final String NAME = "probe";

    private CreateProbe() {}

    static void require(BlobStore blobs, boolean singleWriter) throws IOException {
        try {
            // The blob stays, so that gateways that start together cannot spoil each other's probes.
            boolean wasAbsent = blobs.create(NAME, new byte[0]);
            if (wasAbsent && blobs.create(NAME, new byte[0])) {
                throw new DownstreamException(
                        Reason.REFUSED,
                        blobs + " ignores If-None-Match, so two gateways would destroy the store;"
                                + " pass --single-writer if only one will ever run at a time",
                        null);
            }
        } catch (DownstreamException e) {
            if (!singleWriter || e.reason() != Reason.REFUSED) {
                throw e;
            }
            blobs.assumeSingleWriter();
        }
    }
}
