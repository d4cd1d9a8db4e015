package dev.crimp.storage.meta;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

/** Rows as text with one character a byte, which sorts as the bytes do. */
public final class Rows {
    private Rows() {}

    public static byte[] bytes(String text) {
        return text.getBytes(ISO_8859_1);
    }

    public static String text(byte[] bytes) {
        return bytes == null ? null : new String(bytes, ISO_8859_1);
    }

    public static MetaStore.Transaction<Void> put(String key, String value) {
        return writer -> {
            writer.put(bytes(key), bytes(value));
            return null;
        };
    }

    public static MetaStore.Query<String> get(String key) {
        return reader -> text(reader.get(bytes(key)));
    }

    /** Every row, in the order of the scan. */
    public static Map<String, String> all(MetaReader reader) throws IOException {
        return rest(reader.scan(new byte[0]));
    }

    public static Map<String, String> rest(Cursor cursor) throws IOException {
        Map<String, String> rows = new LinkedHashMap<>();
        while (cursor.next()) {
            assertThat(rows.put(text(cursor.key()), text(cursor.value())))
                    .as("a key seen twice")
                    .isNull();
        }
        return rows;
    }
}
