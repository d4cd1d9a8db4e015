/**
 * Containers: immutable blobs of sealed frames, followed by a sealed table of contents and a footer that points to it.
 */
@NullMarked
package dev.crimp.storage.container;

import org.jspecify.annotations.NullMarked;
