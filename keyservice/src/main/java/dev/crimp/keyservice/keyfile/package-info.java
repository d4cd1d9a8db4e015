/** Key files, and the document in which a store's keys are wrapped once for each of them. */
@NullMarked
package dev.crimp.keyservice.keyfile;

import org.jspecify.annotations.NullMarked;
