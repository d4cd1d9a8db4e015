package dev.crimp.storage.log;

import dev.crimp.storage.meta.MetaStore;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The local rows. A crash may lose the latest changes, but only whole calls of {@link #apply}, from the end. */
interface State extends Closeable {
    /** Runs a query on a snapshot. */
    <T extends @Nullable Object> T read(MetaStore.Query<T> query) throws IOException;

    /** Applies all the changes at once. */
    void apply(Changes... changes) throws IOException;

    void clear() throws IOException;
}
