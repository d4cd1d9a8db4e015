package dev.crimp.gateway.http;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpResponse;
import java.time.Duration;

/** Sends messages from the connection's thread, which may get one message ahead of the socket. */
final class Outbox {
    private final Channel channel;
    private final Duration stall;
    private ChannelFuture last;
    private boolean stalled;

    Outbox(Channel channel, Duration stall) {
        this.channel = channel;
        this.stall = stall;
        last = channel.newSucceededFuture();
    }

    ByteBuf buffer(int size) {
        return channel.alloc().directBuffer(size, size);
    }

    /** Queues a response's head, to go out in one packet with what is sent next. */
    void begin(HttpResponse head) {
        channel.write(head).addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
    }

    /** Takes over the release of the message, also when it throws. */
    void send(HttpObject message) throws ClientException {
        ChannelFuture previous = last;
        last = channel.writeAndFlush(message);
        await(previous);
    }

    /** Waits until the socket has taken everything. */
    void flush() throws ClientException {
        await(last);
    }

    private void await(ChannelFuture write) throws ClientException {
        stalled = stalled || !write.awaitUninterruptibly(stall.toMillis());
        if (stalled) {
            throw ClientException.stalled();
        }
        if (!write.isSuccess()) {
            throw ClientException.broken("The client has gone.");
        }
    }
}
