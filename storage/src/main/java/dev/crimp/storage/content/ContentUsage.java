package dev.crimp.storage.content;

/**
 * The size of all stored chunks after each stage.
 *
 * @param uniqueBytes after deduplication
 * @param deltaBytes after deltas too
 * @param compressedBytes after zstd too
 * @param containerBytes with tables of contents, tags and padding
 */
public record ContentUsage(long uniqueBytes, long deltaBytes, long compressedBytes, long containerBytes) {}
