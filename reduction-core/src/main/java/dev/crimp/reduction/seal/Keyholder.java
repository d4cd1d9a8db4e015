package dev.crimp.reduction.seal;

import java.io.IOException;

/** Whoever can open a store: turns its keys into the blob {@code keys/<n>} and back. */
public interface Keyholder {
    /** A new key document, to be stored as {@code name}, with one slot that this holder opens. */
    byte[] lock(String name, StoreKeys keys);

    /**
     * The keys in the document stored as {@code name}.
     *
     * @throws WrongKeyException if no slot opens
     */
    StoreKeys unlock(String name, byte[] document) throws IOException;
}
