package dev.crimp.storage.content;

import dev.crimp.reduction.recipe.Recipe;
import java.io.Closeable;
import java.io.IOException;

/** Content on its way in, used by one thread. Memory stays bounded: {@link #write} waits for the downstream. */
public interface Upload extends Closeable {
    /** Takes a copy of the bytes. */
    void write(byte[] bytes, int offset, int length) throws IOException;

    /** Returns once every chunk is in a durable container. The content lasts if a transaction then retains it. */
    Recipe finish() throws IOException;

    @Override
    void close();
}
