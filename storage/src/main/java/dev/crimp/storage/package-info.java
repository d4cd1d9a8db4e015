/** A store: blobs downstream, a MetaStore whose log is among them, and content reduced into containers. */
@NullMarked
package dev.crimp.storage;

import org.jspecify.annotations.NullMarked;
