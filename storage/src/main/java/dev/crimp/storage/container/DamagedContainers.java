package dev.crimp.storage.container;

import com.google.common.primitives.Bytes;
import dev.crimp.storage.meta.Cursor;
import dev.crimp.storage.meta.MetaStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The containers in which a read has met damage. Uploads rely on nothing in them, so sending lost content again makes it
 * readable again. The marks are in the MetaStore, and last.
 */
public final class DamagedContainers {
    private static final Logger LOG = LoggerFactory.getLogger(DamagedContainers.class);
    /** Followed by the container's id. */
    private static final byte[] ROWS = {'D'};

    private final MetaStore meta;
    private final Set<String> ids = ConcurrentHashMap.newKeySet();

    public DamagedContainers(MetaStore meta) throws IOException {
        this.meta = meta;
        ids.addAll(meta.read(reader -> {
            List<String> marked = new ArrayList<>();
            for (Cursor rows = reader.scan(ROWS); rows.next(); ) {
                marked.add(HexFormat.of().formatHex(rows.key(), ROWS.length, rows.key().length));
            }
            return marked;
        }));
    }

    public boolean contains(Container container) {
        return ids.contains(container.id());
    }

    public void add(Container container) {
        if (!ids.add(container.id())) {
            return;
        }
        try {
            meta.write(transaction -> {
                transaction.put(Bytes.concat(ROWS, HexFormat.of().parseHex(container.id())), new byte[0]);
                return container;
            });
        } catch (IOException e) {
            LOG.warn("The damage in {} will be forgotten at the next start: {}", container.name(), e.getMessage());
        }
    }
}
