package dev.crimp.gateway.http;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNullElse;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Gathers small writes into large direct buffers. The response begins with the first buffer that is sent. */
final class ResponseBody extends OutputStream {
    private static final int BUFFER = 256 << 10;

    /** Where full buffers go. It releases them. */
    interface Sink {
        void send(ByteBuf bytes, boolean last) throws IOException;
    }

    private final Outbox outbox;
    private final Sink sink;
    private long unwritten;
    private @Nullable ByteBuf buffer;

    ResponseBody(Outbox outbox, long length, Sink sink) {
        this.outbox = outbox;
        this.sink = sink;
        unwritten = length;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] source, int offset, int length) throws IOException {
        checkState(length <= unwritten, "the body is longer than announced");
        for (int done = 0; done < length; ) {
            if (buffer == null) {
                buffer = outbox.buffer((int) Math.min(BUFFER, unwritten));
            }
            int count = Math.min(length - done, buffer.writableBytes());
            buffer.writeBytes(source, offset + done, count);
            done += count;
            unwritten -= count;
            if (!buffer.isWritable() && unwritten > 0) {
                sink.send(detach(), false);
            }
        }
    }

    /** Sends the last bytes, which are held back so that a writer that fails never leaves a whole response. */
    void finish() throws IOException {
        checkState(unwritten == 0, "the body is shorter than announced");
        sink.send(detach(), true);
    }

    @Override
    public void close() {
        detach().release();
    }

    private ByteBuf detach() {
        ByteBuf detached = requireNonNullElse(buffer, Unpooled.EMPTY_BUFFER);
        buffer = null;
        return detached;
    }
}
