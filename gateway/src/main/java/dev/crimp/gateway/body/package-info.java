/** Request bodies: the framing comes off, every signature and digest is checked, and only then does content get a recipe. */
@NullMarked
package dev.crimp.gateway.body;

import org.jspecify.annotations.NullMarked;
