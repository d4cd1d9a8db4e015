package dev.crimp.gateway.s3;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import java.util.List;

/** The list of ETags in a conditional header. Clients send them with quotes or without. */
record EntityTags(List<String> tags) {
    static EntityTags parse(String header) {
        return new EntityTags(Splitter.on(',').trimResults().splitToList(header));
    }

    static String unquote(String etag) {
        return CharMatcher.is('"').trimFrom(etag.strip());
    }

    boolean matches(String etag) {
        return tags.stream().anyMatch(tag -> tag.equals("*") || unquote(tag).equals(etag));
    }

    /** As If-None-Match compares, to which a weak tag is as good as a strong one. */
    boolean matchesWeakly(String etag) {
        return new EntityTags(Lists.transform(tags, tag -> tag.startsWith("W/") ? tag.substring(2) : tag))
                .matches(etag);
    }
}
