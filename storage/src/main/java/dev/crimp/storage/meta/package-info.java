/** The ordered, transactional key-value interface on which catalog, accounts and chunk locations are written. */
@NullMarked
package dev.crimp.storage.meta;

import org.jspecify.annotations.NullMarked;
