package dev.crimp.storage.fetch;

import dev.crimp.reduction.chunk.DomainId;
import dev.crimp.storage.container.DamagedContainers;

/** What all readers and writers share to get at stored frames. */
public record StoredFrames(
        FrameDirectory directory, FrameFetcher fetcher, FrameCache cache, DamagedContainers damaged) {
    /** A reader tries every container, since a damaged one may have been put right, and says what it will need. */
    public RegisteredChunks forReading(DomainId domain) {
        return new RegisteredChunks(domain, this, false);
    }

    /** A writer does not see the chunks of damaged containers, and leaves it to the source to guess what it will need. */
    public RegisteredChunks forWriting(DomainId domain) {
        return new RegisteredChunks(domain, this, true);
    }
}
