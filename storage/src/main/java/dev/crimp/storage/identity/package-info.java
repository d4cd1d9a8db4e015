/** What makes a store this store: its keys and its configuration, and how both come to exist. */
@NullMarked
package dev.crimp.storage.identity;

import org.jspecify.annotations.NullMarked;
