package dev.crimp.benchmarks.compare;

import java.time.Duration;

/** What one run of a corpus cost one contender. */
record Measurement(String label, long storedBytes, Duration in, Duration out) {}
