/** The gateway: an S3 endpoint on top of a store. */
@NullMarked
package dev.crimp.gateway;

import org.jspecify.annotations.NullMarked;
