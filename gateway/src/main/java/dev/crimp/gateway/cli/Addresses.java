package dev.crimp.gateway.cli;

import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;

/** Network addresses as people type them. */
final class Addresses {
    private static final String LOOPBACK = "127.0.0.1";

    private Addresses() {}

    /** {@code HOST:PORT}, or {@code :PORT} or {@code PORT} on loopback. */
    static InetSocketAddress listen(String text) {
        String bare = text.strip().replaceFirst("^http://", "").replaceFirst("/$", "");
        InetSocketAddress address;
        try {
            HostAndPort parsed = HostAndPort.fromString(withHost(bare));
            address = new InetSocketAddress(parsed.getHost(), parsed.getPort());
        } catch (IllegalArgumentException | IllegalStateException e) {
            throw new UsageException(
                    "'%s' is not HOST:PORT; write it like 127.0.0.1:9400 or [::1]:9400".formatted(text));
        }
        if (address.isUnresolved()) {
            throw new UsageException("the host in '%s' is unknown; use an address of this machine".formatted(text));
        }
        return address;
    }

    /** A server's URL. Without a scheme it is HTTP on loopback and HTTPS elsewhere, so nothing is exposed by a guess. */
    static URI server(String text) {
        String typed = text.strip().replaceFirst("/+$", "");
        boolean hasScheme = typed.contains("://");
        try {
            URI url = new URI(hasScheme ? typed : "https://" + withHost(typed)).parseServerAuthority();
            String scheme = String.valueOf(url.getScheme()).toLowerCase(Locale.ROOT);
            if (scheme.matches("https?") && url.getHost() != null && url.getPort() <= 0xffff) {
                URI origin = new URI(scheme, null, url.getHost(), url.getPort(), null, null, null);
                if (origin.equals(url)) {
                    return !hasScheme && isLoopback(url.getHost())
                            ? URI.create("http://" + url.getAuthority())
                            : origin;
                }
            }
        } catch (URISyntaxException e) {
            throw notAServer();
        }
        throw notAServer();
    }

    /** The URL at which a client on this machine reaches a listener. */
    static URI url(InetSocketAddress listener) {
        InetAddress host = listener.getAddress();
        String literal = host.isAnyLocalAddress() ? LOOPBACK : InetAddresses.toUriString(host);
        return URI.create("http://" + literal + ":" + listener.getPort());
    }

    private static String withHost(String text) {
        return text.replaceFirst("^:?(\\d+)$", LOOPBACK + ":$1");
    }

    private static boolean isLoopback(String host) {
        return host.equalsIgnoreCase("localhost")
                || (InetAddresses.isUriInetAddress(host)
                        && InetAddresses.forUriString(host).isLoopbackAddress());
    }

    /** Leaves the text out, since a URL may hold a password. */
    private static UsageException notAServer() {
        return new UsageException(
                "not a server's URL; write http://HOST:PORT or https://HOST, with no user, bucket or path");
    }
}
