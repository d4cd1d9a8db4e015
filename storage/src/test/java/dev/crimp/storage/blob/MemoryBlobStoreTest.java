package dev.crimp.storage.blob;

/** Keeps the fixtures honest. */
class MemoryBlobStoreTest extends BlobStoreContract {
    @Override
    protected BlobStore newStore() {
        return new FaultyBlobStore(new MemoryBlobStore(), 0);
    }
}
