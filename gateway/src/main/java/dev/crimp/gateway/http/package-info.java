/** HTTP/1.1 for blocking handlers. Netty moves and parses bytes on its event loop, and reads only when the connection's virtual thread asks it to, so a slow handler slows its client and a slow client its handler. */
@NullMarked
package dev.crimp.gateway.http;

import org.jspecify.annotations.NullMarked;
