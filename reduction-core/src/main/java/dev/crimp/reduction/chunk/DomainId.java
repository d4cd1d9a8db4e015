package dev.crimp.reduction.chunk;

/** A deduplication domain. Content shares chunks and bases only with content of the same domain. */
public record DomainId(long value) {}
