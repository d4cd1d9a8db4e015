/** S3's XML: requests are read within limits and without DTDs, and in replies users' text stays text. */
@NullMarked
package dev.crimp.gateway.xml;

import org.jspecify.annotations.NullMarked;
