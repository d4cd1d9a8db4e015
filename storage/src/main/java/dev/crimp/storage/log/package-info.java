/**
 * The embedded MetaStore: a local state whose write-ahead log and checkpoints live downstream, so that the local copy
 * can be lost at any time. docs/log.md gives the format and the protocol.
 */
@NullMarked
package dev.crimp.storage.log;

import org.jspecify.annotations.NullMarked;
