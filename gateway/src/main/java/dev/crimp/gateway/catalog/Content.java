package dev.crimp.gateway.catalog;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.crimp.gateway.checksum.Checksum;
import dev.crimp.reduction.recipe.Recipe;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.WireReader;
import dev.crimp.reduction.wire.WireWriter;
import org.jspecify.annotations.Nullable;

/** The bytes of an object or a part, and what clients compare them by. The ETag has no quotes. */
public record Content(Recipe recipe, String etag, @Nullable Checksum checksum) {
    /** Takes the quotes off an ETag that a client sent, with or without them. */
    public static String unquote(String etag) {
        return CharMatcher.is('"').trimFrom(etag.strip());
    }

    public long size() {
        return recipe.size();
    }

    public String quotedEtag() {
        return '"' + etag + '"';
    }

    /** Whether an If-Match or If-None-Match header names this content. Only the latter may do so weakly. */
    public boolean matches(String header, boolean weakly) {
        return Splitter.on(',')
                .trimResults()
                .splitToStream(header)
                .map(tag -> weakly && tag.startsWith("W/") ? tag.substring(2) : tag)
                .anyMatch(tag -> tag.equals("*") || unquote(tag).equals(etag));
    }

    WireWriter write(WireWriter out) {
        Rows.writeChecksum(recipe.write(out).text(etag), checksum);
        return out;
    }

    static Content read(WireReader in) throws DamageException {
        return new Content(Recipe.read(in), in.text(), Rows.readChecksum(in));
    }
}
