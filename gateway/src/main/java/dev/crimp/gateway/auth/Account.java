package dev.crimp.gateway.auth;

import dev.crimp.reduction.chunk.DomainId;

/** An owner of buckets. The id is what clients see as the canonical user id. */
public record Account(String id, String name, DomainId domain) {
    /** The account that a store starts with. Its id stays the same when its credentials change. */
    public static final Account FIRST = new Account("%064x".formatted(1), "crimp", new DomainId(1));
}
