/** Content in and out of the store: the reduction pipeline, joined to containers, locations and the chunk index. */
@NullMarked
package dev.crimp.storage.content;

import org.jspecify.annotations.NullMarked;
