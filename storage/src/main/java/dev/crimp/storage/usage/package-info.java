/** How many bytes a store holds, and what each stage of reduction left of them. */
@NullMarked
package dev.crimp.storage.usage;

import org.jspecify.annotations.NullMarked;
