/** Named, immutable byte strings downstream: in a directory, or in any S3 bucket. */
@NullMarked
package dev.crimp.storage.blob;

import org.jspecify.annotations.NullMarked;
