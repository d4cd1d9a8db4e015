package dev.crimp.gateway.http;

import static com.google.common.base.Preconditions.checkArgument;

import java.time.Duration;

/**
 * What clients may hold of a server.
 *
 * @param connections open at once; further ones wait to be accepted
 * @param idle how long a connection may take to deliver its next request's headers
 * @param stall how long a body may stand still in either direction, and how long a refused one is discarded
 */
public record HttpLimits(int connections, Duration idle, Duration stall) {
    public static final HttpLimits DEFAULT = new HttpLimits(1024, Duration.ofSeconds(75), Duration.ofSeconds(60));

    public HttpLimits {
        checkArgument(connections > 0 && idle.isPositive() && stall.isPositive(), "limits are positive");
    }
}
