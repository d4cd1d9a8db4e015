/** Describes a chunk as copies from similar chunks, its bases, and the literal bytes between the copies. */
@NullMarked
package dev.crimp.reduction.delta;

import org.jspecify.annotations.NullMarked;
