/**
 * The reduce-first pipeline: {@link dev.crimp.reduction.pipeline.ContentWriter} turns bytes into chunks, deltas and a
 * recipe, and {@link dev.crimp.reduction.pipeline.ContentReader} turns them back. Both stream, and reach the store
 * only through the interfaces here.
 */
@NullMarked
package dev.crimp.reduction.pipeline;

import org.jspecify.annotations.NullMarked;
