package dev.crimp.gateway.http;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;

/** Stops accepting while too many connections are open, which leaves new ones waiting in the listen queue. */
final class ConnectionLimit extends ChannelInboundHandlerAdapter {
    private int room;

    ConnectionLimit(int connections) {
        room = connections;
    }

    @Override
    public void channelRead(ChannelHandlerContext listener, Object accepted) {
        change(listener, -1);
        listener.fireChannelRead(accepted);
        ((Channel) accepted).closeFuture().addListener(_ -> change(listener, 1));
    }

    private synchronized void change(ChannelHandlerContext listener, int amount) {
        room += amount;
        if (listener.channel().isOpen()) {
            listener.channel().config().setAutoRead(room > 0);
        }
    }
}
