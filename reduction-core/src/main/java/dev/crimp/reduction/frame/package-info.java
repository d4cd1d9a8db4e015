/**
 * Frames, the unit of compression: consecutive chunks of one domain. A frame has a listing, which says what each chunk
 * is and depends on, and a body with their compressed bytes.
 */
@NullMarked
package dev.crimp.reduction.frame;

import org.jspecify.annotations.NullMarked;
