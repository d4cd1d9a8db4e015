package dev.crimp.gateway.body;

import dev.crimp.gateway.checksum.ChecksumAlgorithm;
import dev.crimp.gateway.checksum.Digester;
import dev.crimp.gateway.error.S3Error;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** A body whose SHA-256 was signed. It throws instead of ending if the bytes were others. */
final class HashedBody extends BlockInputStream {
    private final InputStream in;
    private final byte[] signed;
    private final Digester sha256 = ChecksumAlgorithm.SHA256.digester();
    private boolean checked;

    HashedBody(InputStream in, byte[] signed) {
        this.in = in;
        this.signed = signed;
    }

    @Override
    int readSome(byte[] target, int offset, int length) throws IOException {
        int count = in.read(target, offset, length);
        if (count >= 0) {
            sha256.update(target, offset, count);
        } else if (!checked && !Arrays.equals(signed, sha256.finish())) {
            throw S3Error.CONTENT_SHA256_MISMATCH.because("The body does not match x-amz-content-sha256.");
        } else {
            checked = true;
        }
        return count;
    }
}
