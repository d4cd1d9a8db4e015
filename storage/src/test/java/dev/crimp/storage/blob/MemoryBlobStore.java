package dev.crimp.storage.blob;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;

/** Blobs on the heap. Closing loses nothing, so one instance can stand for a bucket that outlives its gateways. */
public final class MemoryBlobStore implements BlobStore {
    private final ConcurrentNavigableMap<String, byte[]> blobs = new ConcurrentSkipListMap<>();

    @Override
    public void put(String name, byte[] content) {
        blobs.put(name, content.clone());
    }

    @Override
    public boolean create(String name, byte[] content) {
        return blobs.putIfAbsent(name, content.clone()) == null;
    }

    @Override
    public byte[] get(String name) {
        return get(name, 0, Integer.MAX_VALUE);
    }

    @Override
    public byte[] get(String name, long offset, int length) {
        byte[] blob = blobs.get(name);
        if (blob == null) {
            return null;
        }
        return Arrays.copyOfRange(
                blob, (int) Math.min(offset, blob.length), (int) Math.min(offset + length, blob.length));
    }

    @Override
    public void list(String prefix, Visitor visitor) throws IOException {
        for (Map.Entry<String, byte[]> blob : under(prefix).entrySet()) {
            if (!visitor.visit(new Listed(blob.getKey(), blob.getValue().length))) {
                return;
            }
        }
    }

    @Override
    public void delete(String name) {
        blobs.remove(name);
    }

    @Override
    public void close() {}

    public List<String> names(String prefix) {
        return List.copyOf(under(prefix).keySet());
    }

    /** Flips one bit in the middle of a blob. */
    public void corrupt(String name) {
        byte[] blob = get(name);
        blob[blob.length / 2] ^= 1;
        put(name, blob);
    }

    /** An independent store with the same blobs. */
    public MemoryBlobStore copy() {
        MemoryBlobStore copy = new MemoryBlobStore();
        copy.blobs.putAll(blobs);
        return copy;
    }

    @Override
    public String toString() {
        return "memory";
    }

    private Map<String, byte[]> under(String prefix) {
        return blobs.subMap(prefix, prefix + Character.MAX_VALUE);
    }
}
