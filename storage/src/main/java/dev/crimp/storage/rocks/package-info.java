/** Opens and closes the local RocksDB databases, all of which can be rebuilt from the store. */
@NullMarked
package dev.crimp.storage.rocks;

import org.jspecify.annotations.NullMarked;
