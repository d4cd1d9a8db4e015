package dev.crimp.gateway.body;

import dev.crimp.gateway.checksum.Checksum;
import org.jspecify.annotations.Nullable;

/** What some bytes came to. The MD5 is in hex. */
record Digests(long size, String md5, @Nullable Checksum checksum) {}
