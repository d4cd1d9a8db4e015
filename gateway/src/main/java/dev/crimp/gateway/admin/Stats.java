package dev.crimp.gateway.admin;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import dev.crimp.gateway.catalog.CatalogUsage;
import dev.crimp.storage.usage.ContentUsage;
import dev.crimp.storage.usage.StoreUsage;
import java.io.IOException;

/**
 * Where the bytes went. Written, less the three savings, plus metadata, is stored.
 *
 * @param logicalBytes the size of the objects that exist now
 * @param storedBytes every byte of the store, which still holds what was deleted or overwritten
 * @param ratio logical over stored
 * @param writtenBytes all that was ever written, copies included
 * @param metadataBytes what the store holds besides compressed chunks
 */
public record Stats(
        long objects,
        long logicalBytes,
        long storedBytes,
        double ratio,
        long writtenBytes,
        long deduplicationSavedBytes,
        long deltaSavedBytes,
        long compressionSavedBytes,
        long metadataBytes) {
    private static final ObjectMapper JSON =
            new ObjectMapper().setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE);

    public static Stats of(CatalogUsage catalog, StoreUsage store) {
        ContentUsage content = store.content();
        return new Stats(
                catalog.objects(),
                catalog.logicalBytes(),
                store.storedBytes(),
                (double) catalog.logicalBytes() / Math.max(1, store.storedBytes()),
                catalog.writtenBytes(),
                catalog.writtenBytes() - content.uniqueBytes(),
                content.uniqueBytes() - content.deltaBytes(),
                content.deltaBytes() - content.compressedBytes(),
                store.storedBytes() - content.compressedBytes());
    }

    static Stats fromJson(String json) throws IOException {
        return JSON.readValue(json, Stats.class);
    }

    public String toJson() throws IOException {
        return JSON.writeValueAsString(this);
    }
}
