/** S3's five checksum algorithms, and how the checksums of parts make that of an object. */
@NullMarked
package dev.crimp.gateway.checksum;

import org.jspecify.annotations.NullMarked;
