/**
 * JMH benchmarks of each stage and of the whole pipeline, on the start of a corpus. An operation is one MiB of
 * content, so ops/s reads as MiB/s.
 */
@NullMarked
package dev.crimp.benchmarks.stage;

import org.jspecify.annotations.NullMarked;
