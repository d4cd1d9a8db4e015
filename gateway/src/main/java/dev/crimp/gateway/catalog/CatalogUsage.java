package dev.crimp.gateway.catalog;

/**
 * What the catalog holds. The parts of an upload count once it is completed.
 *
 * @param logicalBytes the sizes of the objects that exist
 * @param writtenBytes the sizes of all that were ever committed, copies included
 */
public record CatalogUsage(long objects, long logicalBytes, long writtenBytes) {}
