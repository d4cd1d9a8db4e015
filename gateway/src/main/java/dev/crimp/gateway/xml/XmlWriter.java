package dev.crimp.gateway.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Builds a reply. Like S3 it writes control characters as character references, which StAX writers refuse to do in
 * XML 1.0; a client whose parser refuses them too asks for {@code encoding-type=url}.
 */
public final class XmlWriter {
    private final StringBuilder out = new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    private final Deque<String> open = new ArrayDeque<>();

    private XmlWriter(String root, String attributes) {
        out.append('<').append(root).append(attributes).append('>');
        open.push(root);
    }

    public static XmlWriter result(String root) {
        return new XmlWriter(root, " xmlns=\"http://s3.amazonaws.com/doc/2006-03-01/\"");
    }

    /** Errors have no namespace. */
    public static XmlWriter error() {
        return new XmlWriter("Error", "");
    }

    public XmlWriter start(String name) {
        out.append('<').append(name).append('>');
        open.push(name);
        return this;
    }

    public XmlWriter end() {
        out.append("</").append(open.pop()).append('>');
        return this;
    }

    /** An element that holds the value as text, or nothing if it is null. */
    public XmlWriter field(String name, @Nullable Object value) {
        if (value != null) {
            start(name);
            value.toString().chars().forEach(unit -> append((char) unit));
            end();
        }
        return this;
    }

    /** Ends the elements that are still open. */
    public byte[] toBytes() {
        while (!open.isEmpty()) {
            end();
        }
        return out.toString().getBytes(UTF_8);
    }

    private void append(char unit) {
        switch (unit) {
            case '&' -> out.append("&amp;");
            case '<' -> out.append("&lt;");
            case '>' -> out.append("&gt;");
            case '"' -> out.append("&quot;");
            default -> {
                if (Character.isISOControl(unit) || unit >= 0xFFFE) {
                    out.append("&#x").append(Integer.toHexString(unit)).append(';');
                } else {
                    out.append(unit);
                }
            }
        }
    }
}
