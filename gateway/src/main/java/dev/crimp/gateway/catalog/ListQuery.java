package dev.crimp.gateway.catalog;

import static java.util.Objects.requireNonNullElse;

import dev.crimp.storage.meta.Cursor;
import dev.crimp.storage.meta.MetaReader;
import java.io.IOException;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Asks for one page of a bucket's keys.
 *
 * @param delimiter if not empty, keys that have it after the prefix are rolled up into common prefixes
 * @param after the key or common prefix that the page follows, or empty
 * @param limit of keys and common prefixes together
 */
public record ListQuery(String prefix, String delimiter, String after, int limit) {
    /** Makes an entry of a row. */
    interface Decoder<T> {
        T decode(String key, byte[] row) throws IOException;
    }

    /** Above every row of the key {@code after}, and below those of every later key. */
    byte[] start(byte[] scope) {
        return Keys.prefix(scope, after).u8(1).toBytes();
    }

    /** Costs one step for each entry and one seek for each common prefix, however many keys that stands for. */
    <T> Page<T> run(MetaReader rows, byte[] scope, byte[] start, Decoder<T> decoder) throws IOException {
        var entries = new ArrayList<T>();
        var prefixes = new ArrayList<String>();
        String last = after;
        Cursor cursor = rows.scan(Keys.prefix(scope, prefix).toBytes());
        cursor.seek(start);
        while (limit > 0 && cursor.next()) {
            String key = Keys.objectKey(cursor.key());
            String common = commonPrefix(key);
            if (common != null) {
                cursor.seek(Keys.prefix(scope, common).u8(0xFF).toBytes());
                if (after.startsWith(common)) {
                    continue;
                }
            }
            if (entries.size() + prefixes.size() == limit) {
                return new Page<>(entries, prefixes, last);
            }
            if (common == null) {
                entries.add(decoder.decode(key, cursor.value()));
            } else {
                prefixes.add(common);
            }
            last = requireNonNullElse(common, key);
        }
        return new Page<>(entries, prefixes, null);
    }

    private @Nullable String commonPrefix(String key) {
        int at = delimiter.isEmpty() ? -1 : key.indexOf(delimiter, prefix.length());
        return at < 0 ? null : key.substring(0, at + delimiter.length());
    }
}
