package dev.crimp.gateway.http;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.ServerChannelRecvByteBufAllocator;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.HttpResponseEncoder;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Listens on one address, and serves each connection's requests in order on a virtual thread. */
public final class HttpServer implements Closeable {
    private final EventLoopGroup loops = new MultiThreadIoEventLoopGroup(
            Math.ceilDiv(Runtime.getRuntime().availableProcessors(), 4),
            new DefaultThreadFactory("http"),
            NioIoHandler.newFactory());
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final ChannelFuture bound;

    private HttpServer(InetSocketAddress address, HttpLimits limits, Handler handler) {
        bound = new ServerBootstrap()
                .group(loops)
                .channel(NioServerSocketChannel.class)
                .option(ChannelOption.RECVBUF_ALLOCATOR, new ServerChannelRecvByteBufAllocator().maxMessagesPerRead(1))
                .handler(new ConnectionLimit(limits.connections()))
                .childOption(ChannelOption.ALLOCATOR, PooledByteBufAllocator.DEFAULT)
                .childOption(ChannelOption.AUTO_READ, false)
                .childOption(ChannelOption.ALLOW_HALF_CLOSURE, true)
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel channel) {
                        var inbox = new Inbox(channel);
                        channel.pipeline().addLast(new RequestDecoder(), new HttpResponseEncoder(), inbox);
                        // Queued, so that the first read finds the channel active.
                        channel.eventLoop()
                                .execute(() -> threads.execute(new Connection(channel, inbox, limits, handler)));
                    }
                })
                .bind(address)
                .awaitUninterruptibly();
    }

    public static HttpServer start(InetSocketAddress address, HttpLimits limits, Handler handler) throws IOException {
        var server = new HttpServer(address, limits, handler);
        Throwable failure = server.bound.cause();
        if (failure != null) {
            server.close();
            throw new IOException(
                    "cannot listen on %s:%d: %s"
                            .formatted(address.getHostString(), address.getPort(), failure.getMessage()),
                    failure);
        }
        return server;
    }

    /** With the real port, where 0 was asked for. */
    public InetSocketAddress address() {
        return (InetSocketAddress) bound.channel().localAddress();
    }

    /** Interrupts the handlers, closes every connection, and returns once no handler runs. */
    @Override
    public void close() {
        bound.channel().close().awaitUninterruptibly();
        threads.shutdownNow();
        loops.shutdownGracefully(0, 5, TimeUnit.SECONDS).awaitUninterruptibly();
        threads.close();
    }
}
