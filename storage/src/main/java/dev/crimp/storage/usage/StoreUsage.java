package dev.crimp.storage.usage;

/**
 * How much a store holds.
 *
 * @param storedBytes all blobs downstream, except containers that a crash kept from being registered
 */
public record StoreUsage(ContentUsage content, long storedBytes) {}
