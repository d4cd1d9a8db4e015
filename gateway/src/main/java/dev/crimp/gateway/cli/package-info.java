/** The {@code crimp} command: reads options, refuses unsafe settings, and puts a gateway together. See docs/cli.md. */
@NullMarked
package dev.crimp.gateway.cli;

import org.jspecify.annotations.NullMarked;
