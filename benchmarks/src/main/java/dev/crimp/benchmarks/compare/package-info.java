/** Puts a corpus through a real gateway and through its peers, one stream at a time, and prints them side by side. */
@NullMarked
package dev.crimp.benchmarks.compare;

import org.jspecify.annotations.NullMarked;
