package dev.crimp.storage.blob;

import com.google.common.base.Strings;
import java.io.IOException;
import java.util.regex.Pattern;

/** Names that are a prefix and a number of fixed width, so that they list in numeric order. */
public record Series(String prefix) {
    private static final int WIDTH = 16;
    private static final Pattern NUMBER = Pattern.compile("[0-9]{" + WIDTH + "}(/.*)?");

    /** Receives the blobs that are named by a number, or lie in a folder that is. */
    public interface Visitor {
        /** Returns whether the listing should go on. */
        boolean visit(long number, BlobStore.Listed blob) throws IOException;
    }

    public String name(long number) {
        return prefix + Strings.padStart(Long.toString(number), WIDTH, '0');
    }

    /** Passes over other names, such as those that a file manager leaves. */
    public void list(BlobStore blobs, Visitor visitor) throws IOException {
        blobs.list(prefix, blob -> {
            String rest = blob.name().substring(prefix.length());
            return !NUMBER.matcher(rest).matches() || visitor.visit(Long.parseLong(rest, 0, WIDTH, 10), blob);
        });
    }
}
