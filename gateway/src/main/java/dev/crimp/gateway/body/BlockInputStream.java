package dev.crimp.gateway.body;

import java.io.IOException;
import java.io.InputStream;

/** A stream that is defined by its reads of one or more bytes into an array. */
abstract class BlockInputStream extends InputStream {
    abstract int readSome(byte[] target, int offset, int length) throws IOException;

    @Override
    public final int read(byte[] target, int offset, int length) throws IOException {
        return length == 0 ? 0 : readSome(target, offset, length);
    }

    @Override
    public final int read() throws IOException {
        byte[] one = readNBytes(1);
        return one.length == 0 ? -1 : one[0] & 0xFF;
    }
}
