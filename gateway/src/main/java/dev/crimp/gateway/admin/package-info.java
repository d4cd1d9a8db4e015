/** The admin port, which answers requests signed with the admin credentials, and the command line's client for it. */
@NullMarked
package dev.crimp.gateway.admin;

import org.jspecify.annotations.NullMarked;
