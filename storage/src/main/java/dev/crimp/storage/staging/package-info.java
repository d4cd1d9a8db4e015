/**
 * New chunks on their way into the store. All uploads of a domain share one lane, in which they see each other's
 * chunks at once, and which registers its containers in order. So a registered chunk never depends on one that is not.
 */
@NullMarked
package dev.crimp.storage.staging;

import org.jspecify.annotations.NullMarked;
