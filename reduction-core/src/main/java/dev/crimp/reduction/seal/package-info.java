/**
 * Keys, and the one envelope that every blob has. Each blob is sealed with AES-256-GCM under a key of its own, derived
 * from a store key and a random salt, so no nonce counter is kept anywhere.
 */
@NullMarked
package dev.crimp.reduction.seal;

import org.jspecify.annotations.NullMarked;
