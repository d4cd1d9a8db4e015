package dev.crimp.gateway.http;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.DefaultMaxMessagesRecvByteBufAllocator;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Carries decoded messages from the event loop to the connection's thread, one socket read at a time. It holds at
 * most two reads: the one being consumed and, inside a body, the next.
 */
final class Inbox extends ChannelInboundHandlerAdapter {
    static final int LARGE_READ = 256 << 10;
    private static final int SMALL_READ = 16 << 10;
    /** Decoded requests are far larger than their bytes. The connection ends after this many from one read. */
    private static final int PIPELINE_LIMIT = 128;

    private final Channel channel;
    /** An empty batch is the end of input. */
    private final BlockingQueue<Deque<HttpObject>> batches = new LinkedBlockingQueue<>();

    private volatile int readSize = SMALL_READ;

    // Guarded by this.
    private Deque<HttpObject> arriving = new ArrayDeque<>();
    private int arrivingRequests;
    private boolean shut;

    // Of the connection's thread.
    private Deque<HttpObject> current = new ArrayDeque<>();
    private boolean reading;
    private boolean ended;

    Inbox(Channel channel) {
        this.channel = channel;
        channel.config().setRecvByteBufAllocator(new ReadSizer().maxMessagesPerRead(1));
    }

    /** Sizes reads for this many bytes, so that only a body that is being consumed takes large buffers. */
    void expect(long bytes) {
        readSize = Math.clamp(bytes, SMALL_READ, LARGE_READ);
    }

    /** The next message, which the caller releases, or null at the end of input. */
    @Nullable
    HttpObject take(Duration patience) throws IOException {
        if (current.isEmpty() && !ended) {
            read();
            current = await(patience);
            reading = false;
            ended = current.isEmpty();
            if (!ended && readSize > SMALL_READ && current.stream().noneMatch(LastHttpContent.class::isInstance)) {
                read();
            }
        }
        return current.poll();
    }

    /** Releases what was never taken, and whatever arrives later. */
    synchronized void discard() {
        end();
        current.forEach(ReferenceCountUtil::release);
        batches.forEach(batch -> batch.forEach(ReferenceCountUtil::release));
    }

    private void read() {
        if (!reading && channel.isOpen()) {
            reading = true;
            channel.read();
        }
    }

    private Deque<HttpObject> await(Duration patience) throws IOException {
        try {
            Deque<HttpObject> batch = batches.poll(patience.toNanos(), TimeUnit.NANOSECONDS);
            if (batch == null) {
                throw ClientException.stalled();
            }
            return batch;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    @Override
    public synchronized void channelRead(ChannelHandlerContext context, Object message) {
        if (message instanceof HttpRequest && ++arrivingRequests > PIPELINE_LIMIT) {
            end();
        }
        if (!shut && message instanceof HttpObject decoded) {
            arriving.add(decoded);
        } else {
            ReferenceCountUtil.release(message);
        }
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        // After a read that completes no message, the decoder reads again by itself.
        deliver();
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof ChannelInputShutdownEvent) {
            end();
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        end();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        end();
    }

    private synchronized void deliver() {
        if (!arriving.isEmpty()) {
            batches.add(arriving);
            arriving = new ArrayDeque<>();
            arrivingRequests = 0;
        }
    }

    private synchronized void end() {
        if (!shut) {
            shut = true;
            deliver();
            batches.add(new ArrayDeque<>());
        }
    }

    private final class ReadSizer extends DefaultMaxMessagesRecvByteBufAllocator {
        @Override
        public ExtendedHandle newHandle() {
            return new MaxMessageHandle() {
                @Override
                public int guess() {
                    return readSize;
                }
            };
        }
    }
}
