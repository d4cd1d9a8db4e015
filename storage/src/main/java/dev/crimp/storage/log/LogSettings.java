package dev.crimp.storage.log;

import java.time.Duration;
import java.util.concurrent.ThreadFactory;

/**
 * How a {@link LoggedMetaStore} runs.
 *
 * @param memoryBytes for the local database
 * @param singleWriter whether entries may be written without a condition
 * @param checkpointWeight the least weight of log that is worth a checkpoint
 * @param poll how often to look for another gateway, and the longest wait between two attempts at a write
 * @param patience how long a write waits for a downstream that neither answers nor fails
 */
public record LogSettings(
        long memoryBytes,
        boolean singleWriter,
        long checkpointWeight,
        Duration poll,
        Duration patience,
        ThreadFactory threads) {
    public static LogSettings usual(long memoryBytes, boolean singleWriter) {
        return new LogSettings(
                memoryBytes,
                singleWriter,
                2048 * Checkpointer.ENTRY_WEIGHT,
                Duration.ofSeconds(1),
                Duration.ofSeconds(20),
                Thread.ofVirtual().name("log-", 0).factory());
    }
}
