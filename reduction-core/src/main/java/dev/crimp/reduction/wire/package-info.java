/** The binary encoding that every stored structure uses, and the errors that reading one can end in. */
@NullMarked
package dev.crimp.reduction.wire;

import org.jspecify.annotations.NullMarked;
