package dev.crimp.storage.log;

import java.time.Duration;
import java.util.concurrent.ThreadFactory;

/**
 * How a {@link LoggedMetaStore} runs.
 *
 * @param memoryBytes for the local database
 * @param checkpointWeight the least weight of log that is worth a checkpoint
 * @param poll how often to look for another gateway, and the longest wait between two attempts at a write
 * @param patience how long a write waits for a downstream that neither answers nor fails
 */
public record LogSettings(
        long memoryBytes, long checkpointWeight, Duration poll, Duration patience, ThreadFactory threads) {
    public static LogSettings withMemory(long memoryBytes) {
        return new LogSettings(
                memoryBytes,
                2048 * Checkpointer.ENTRY_WEIGHT,
                Duration.ofSeconds(1),
                Duration.ofSeconds(20),
                Thread.ofVirtual().name("log-", 0).factory());
    }
}
