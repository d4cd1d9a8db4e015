package dev.crimp.gateway.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Part of a listing, in the order of its keys' UTF-8.
 *
 * @param next the key or common prefix that the next page follows, or null if this is the last
 */
public record Page<T>(
        List<T> entries,
        List<String> commonPrefixes,
        @Nullable String next) {}
