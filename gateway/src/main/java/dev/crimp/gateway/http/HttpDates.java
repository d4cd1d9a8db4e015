package dev.crimp.gateway.http;

import io.netty.handler.codec.DateFormatter;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Times as headers write them, to the second. */
public final class HttpDates {
    private static final DateTimeFormatter FORMAT = DateTimeFormatter.ofPattern(
                    "EEE, dd MMM uuuu HH:mm:ss 'GMT'", Locale.US)
            .withZone(ZoneOffset.UTC);

    private HttpDates() {}

    public static String format(Instant time) {
        return FORMAT.format(time);
    }

    /** Null if the header is absent or not a date. */
    public static @Nullable Instant parse(@Nullable String header) {
        var date = header == null ? null : DateFormatter.parseHttpDate(header);
        return date == null ? null : date.toInstant();
    }
}
