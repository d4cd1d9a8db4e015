/** S3's error codes, and the exception that carries one from any layer to the reply. */
@NullMarked
package dev.crimp.gateway.error;

import org.jspecify.annotations.NullMarked;
