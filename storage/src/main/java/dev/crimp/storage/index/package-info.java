/**
 * What the gateway keeps locally about chunks: hints for finding duplicates and bases, and a mirror of the tables of
 * contents. All of it follows from those tables, and is refilled from them.
 */
@NullMarked
package dev.crimp.storage.index;

import org.jspecify.annotations.NullMarked;
