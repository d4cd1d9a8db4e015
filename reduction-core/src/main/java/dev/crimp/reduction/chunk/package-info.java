/**
 * What a chunk is: where content is cut, and the fingerprint, sketch and number by which a chunk is found again. A
 * deduplication domain keys the cuts, the fingerprints and the sketches.
 */
@NullMarked
package dev.crimp.reduction.chunk;

import org.jspecify.annotations.NullMarked;
