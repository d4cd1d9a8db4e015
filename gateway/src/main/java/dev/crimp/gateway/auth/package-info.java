/** Who sent a request: Signature Version 4, in headers, in presigned URLs and over the chunks of a body. */
@NullMarked
package dev.crimp.gateway.auth;

import org.jspecify.annotations.NullMarked;
