package dev.crimp.gateway.catalog;

import dev.crimp.storage.content.ContentStore;
import dev.crimp.storage.meta.MetaStore;
import java.io.IOException;
import java.time.InstantSource;
import java.util.random.RandomGenerator;

/** The names in a store, and the recipes that they hold. */
public final class Catalog {
    private final MetaStore meta;
    private final BucketCatalog buckets;
    private final ObjectCatalog objects;
    private final UploadCatalog uploads;

    public Catalog(MetaStore meta, ContentStore contents, InstantSource clock, RandomGenerator random) {
        this.meta = meta;
        buckets = new BucketCatalog(meta, clock);
        objects = new ObjectCatalog(meta, contents, clock);
        uploads = new UploadCatalog(meta, contents, objects, clock, random);
    }

    public BucketCatalog buckets() {
        return buckets;
    }

    public ObjectCatalog objects() {
        return objects;
    }

    public UploadCatalog uploads() {
        return uploads;
    }

    public CatalogUsage usage() throws IOException {
        return meta.read(rows -> new CatalogUsage(
                rows.counter(Keys.OBJECT_COUNT), rows.counter(Keys.LOGICAL_BYTES), rows.counter(Keys.WRITTEN_BYTES)));
    }
}
