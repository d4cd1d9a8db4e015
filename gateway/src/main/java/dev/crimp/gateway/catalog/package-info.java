/** Buckets, objects and multipart uploads as rows of the MetaStore. Each change is one transaction, in which its conditions are checked. */
@NullMarked
package dev.crimp.gateway.catalog;

import org.jspecify.annotations.NullMarked;
