/** The S3 protocol. One table routes a request to a short handler, which parses it, calls the catalog and renders the reply; authentication, authorisation and errors each happen in one place. */
@NullMarked
package dev.crimp.gateway.s3;

import org.jspecify.annotations.NullMarked;
