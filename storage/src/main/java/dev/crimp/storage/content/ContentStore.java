package dev.crimp.storage.content;

import dev.crimp.reduction.chunk.DomainId;
import dev.crimp.reduction.recipe.ByteRange;
import dev.crimp.reduction.recipe.Recipe;
import dev.crimp.storage.meta.MetaWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Stores byte streams and gives them back. It knows nothing of the objects that hold their recipes. */
public interface ContentStore {
    /** Starts new content. The caller closes the upload, finished or not. */
    Upload upload(DomainId domain) throws IOException;

    /** The content that is the given ones end to end, all of {@code domain}. No data moves. */
    Recipe join(DomainId domain, List<Recipe> parts) throws IOException;

    /**
     * Called by every transaction that stores a recipe, whether it is new or a copy.
     *
     * @throws IOException if the recipe's chunks are not all in the store, which aborts the transaction
     */
    void retain(MetaWriter transaction, Recipe recipe) throws IOException;

    /**
     * Writes a range of the content to {@code out}, in many small writes. Only bytes that have been checked are written,
     * so a failure leaves {@code out} with a correct prefix.
     */
    void read(Recipe recipe, ByteRange range, OutputStream out) throws IOException;
}
