package dev.crimp.gateway.catalog;

import dev.crimp.gateway.checksum.Checksum;
import dev.crimp.reduction.recipe.Recipe;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.WireReader;
import dev.crimp.reduction.wire.WireWriter;
import org.jspecify.annotations.Nullable;

/** The bytes of an object or a part, and what clients compare them by. The ETag has no quotes. */
public record Content(Recipe recipe, String etag, @Nullable Checksum checksum) {
    public long size() {
        return recipe.size();
    }

    public String quotedEtag() {
        return '"' + etag + '"';
    }

    WireWriter write(WireWriter out) {
        Rows.writeChecksum(recipe.write(out).text(etag), checksum);
        return out;
    }

    static Content read(WireReader in) throws DamageException {
        return new Content(Recipe.read(in), in.text(), Rows.readChecksum(in));
    }
}
