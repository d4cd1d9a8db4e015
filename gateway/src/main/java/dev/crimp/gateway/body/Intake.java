package dev.crimp.gateway.body;

import dev.crimp.gateway.checksum.Checksum;
import dev.crimp.gateway.checksum.ChecksumAlgorithm;
import dev.crimp.gateway.checksum.Digester;
import dev.crimp.reduction.wire.Slice;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Passes content on in large blocks, and digests it on the way. */
final class Intake extends OutputStream {
    /** Where the content goes. It keeps no reference to the bytes. */
    interface Sink {
        void write(byte[] bytes, int offset, int length) throws IOException;
    }

    private final Sink sink;
    private final Md5Lane md5;
    private final @Nullable ChecksumAlgorithm algorithm;
    private final @Nullable Digester checksum;
    private byte[] block;
    private int used;
    private long size;

    Intake(Sink sink, Md5Lane md5, @Nullable ChecksumAlgorithm algorithm) {
        this.sink = sink;
        this.md5 = md5;
        this.algorithm = algorithm;
        checksum = algorithm == null ? null : algorithm.digester();
        block = md5.borrow();
    }

    /** Reads straight into the blocks, to the stream's end. */
    void readFrom(InputStream in) throws IOException {
        for (int count; (count = in.read(block, used, block.length - used)) >= 0; ) {
            advance(count);
        }
    }

    @Override
    public void write(int value) throws IOException {
        block[used] = (byte) value;
        advance(1);
    }

    @Override
    public void write(byte[] source, int offset, int length) throws IOException {
        for (int done = 0; done < length; ) {
            int count = Math.min(length - done, block.length - used);
            System.arraycopy(source, offset + done, block, used, count);
            done += count;
            advance(count);
        }
    }

    Digests finish() throws IOException {
        if (used > 0) {
            pass();
        }
        return new Digests(
                size,
                md5.finish(),
                algorithm == null || checksum == null ? null : Checksum.of(algorithm, checksum.finish()));
    }

    @Override
    public void close() {
        md5.close();
    }

    private void advance(int count) throws IOException {
        used += count;
        if (used == block.length) {
            pass();
            block = md5.borrow();
        }
    }

    private void pass() throws IOException {
        md5.submit(new Slice(block, 0, used));
        if (checksum != null) {
            checksum.update(block, 0, used);
        }
        sink.write(block, 0, used);
        size += used;
        used = 0;
    }
}
