/** Gets stored chunks back: finds the frame that has a chunk, fetches frames in merged ranges, and caches both. */
@NullMarked
package dev.crimp.storage.fetch;

import org.jspecify.annotations.NullMarked;
