/** Recipes: Merkle trees over chunks, with content-defined node boundaries so that nodes deduplicate like data. */
@NullMarked
package dev.crimp.reduction.recipe;

import org.jspecify.annotations.NullMarked;
