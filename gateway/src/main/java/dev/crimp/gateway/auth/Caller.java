package dev.crimp.gateway.auth;

/**
 * The sender of a request whose signature is good. The body is still to be checked.
 *
 * @param payloadHash what was signed in place of the body: its SHA-256 in hex, or the name of a framing
 * @param chain checks the signatures inside a streamed body
 */
public record Caller(Account account, String payloadHash, SignatureChain chain) {
    public static final String UNSIGNED_PAYLOAD = "UNSIGNED-PAYLOAD";
}
