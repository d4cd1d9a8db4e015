package dev.crimp.gateway.cli;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;

/** Opening a store takes it from the gateway that has it, so a gateway first makes sure that it can listen. */
final class Ports {
    private Ports() {}

    /** Holds both at once, which catches one port named twice. */
    static void checkFree(ServeOptions options) throws IOException {
        try (var s3 = new ServerSocket();
                var admin = new ServerSocket()) {
            bind(s3, options.listen, "--listen");
            bind(admin, options.adminListen, "--admin-listen");
        }
    }

    private static void bind(ServerSocket socket, InetSocketAddress address, String option) throws IOException {
        try {
            socket.bind(address);
        } catch (IOException e) {
            throw new IOException(
                    "cannot listen on %s:%d (%s); stop what is using the port, or choose another %s"
                            .formatted(address.getHostString(), address.getPort(), e.getMessage(), option),
                    e);
        }
    }
}
