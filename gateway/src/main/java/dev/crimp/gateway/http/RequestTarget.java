package dev.crimp.gateway.http;

import com.google.common.base.Splitter;
import dev.crimp.gateway.error.S3Error;
import dev.crimp.gateway.error.S3Exception;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A request's path and query.
 *
 * @param rawPath as sent
 * @param path decoded, and in no way normalised
 * @param query decoded; a parameter without a value has an empty one
 */
public record RequestTarget(String rawPath, String path, Map<String, String> query) {
    public static RequestTarget parse(String target) throws S3Exception {
        if (!target.startsWith("/")) {
            throw S3Error.INVALID_URI.because("The request's target must be a path.");
        }
        int mark = target.indexOf('?');
        String rawPath = mark < 0 ? target : target.substring(0, mark);
        var query = new HashMap<String, String>();
        for (String pair : Splitter.on('&').omitEmptyStrings().split(mark < 0 ? "" : target.substring(mark + 1))) {
            List<String> sides = Splitter.on('=').limit(2).splitToList(pair);
            String name = PercentCoding.decodeQuery(sides.getFirst());
            if (query.put(name, sides.size() == 1 ? "" : PercentCoding.decodeQuery(sides.getLast())) != null) {
                throw S3Error.INVALID_ARGUMENT.because("The query has " + name + " twice.");
            }
        }
        return new RequestTarget(rawPath, PercentCoding.decode(rawPath), Map.copyOf(query));
    }
}
