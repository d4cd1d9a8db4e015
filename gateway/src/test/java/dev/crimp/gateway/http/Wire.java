package dev.crimp.gateway.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.io.ByteStreams;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A client that sends exactly the bytes that it is given. */
public final class Wire implements Closeable {
    /** A response, with its header names in lowercase. */
    public record Reply(int status, Map<String, String> headers, String body) {
        /** Such as {@code 404 NoSuchKey}, or the status alone. */
        public String outcome() {
            Matcher code = Pattern.compile("<Code>(\\w+)</Code>").matcher(body);
            return code.find() ? status + " " + code.group(1) : "" + status;
        }
    }

    private final Socket socket;
    private final InputStream in;

    public Wire(InetSocketAddress address) throws IOException {
        socket = new Socket(address.getAddress(), address.getPort());
        socket.setSoTimeout(30_000);
        in = new BufferedInputStream(socket.getInputStream());
    }

    /** One byte for each char. */
    public Wire send(String bytes) throws IOException {
        socket.getOutputStream().write(bytes.getBytes(ISO_8859_1));
        return this;
    }

    public Wire endOutput() throws IOException {
        socket.shutdownOutput();
        return this;
    }

    /** The body is shorter than announced if the server cuts it off. */
    public Reply reply() throws IOException {
        Reply head = head();
        int length = Integer.parseInt(head.headers().getOrDefault("content-length", "0"));
        return new Reply(head.status(), head.headers(), new String(in.readNBytes(length), ISO_8859_1));
    }

    public Reply head() throws IOException {
        int status = Integer.parseInt(line().substring(9, 12));
        var headers = new HashMap<String, String>();
        for (String line = line(); !line.isEmpty(); line = line()) {
            int colon = line.indexOf(':');
            headers.put(
                    line.substring(0, colon).toLowerCase(Locale.ROOT),
                    line.substring(colon + 1).strip());
        }
        return new Reply(status, headers, "");
    }

    public boolean isSilent() throws IOException {
        return in.available() == 0;
    }

    /** How many more bytes come before the server closes. */
    public long drain() throws IOException {
        return ByteStreams.exhaust(in);
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    private String line() throws IOException {
        var line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new IOException("the server closed the connection");
            }
            line.append((char) next);
        }
        return line.toString().strip();
    }
}
