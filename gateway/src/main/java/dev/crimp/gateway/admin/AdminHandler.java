package dev.crimp.gateway.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crimp.gateway.auth.Authenticator;
import dev.crimp.gateway.error.S3Exception;
import dev.crimp.gateway.http.Exchange;
import dev.crimp.gateway.http.Handler;
import java.io.IOException;

/** Answers {@code GET /stats} with JSON, and anything else with a status and a line of text. */
public record AdminHandler(Authenticator authenticator, Source source) implements Handler {
    /** Takes the statistics as they are now. */
    public interface Source {
        Stats stats() throws IOException;
    }

    /** What requests are signed for. It is not {@code s3}, so that neither port takes the other's requests. */
    public static final String SERVICE = "crimp-admin";

    static final String STATS = "/stats";
    /** Marks every reply, so that a client can tell this port from the S3 port or another program's. */
    static final String MARK = "Crimp-Admin";

    @Override
    public void handle(Exchange exchange) throws IOException {
        exchange.responseHeaders().set(MARK, "1");
        Stats stats;
        try {
            authenticator.authenticate(exchange);
            if (!exchange.method().equals("GET") || !exchange.target().equals(STATS)) {
                refuse(exchange, 404, "This is Crimp's admin port, which has only GET " + STATS);
                return;
            }
            stats = source.stats();
        } catch (IOException e) {
            refuse(
                    exchange,
                    e instanceof S3Exception refusal ? refusal.error().status() : 503,
                    String.valueOf(e.getMessage()));
            return;
        }
        exchange.respond(200, "application/json", stats.toJson().getBytes(UTF_8));
    }

    private static void refuse(Exchange exchange, int status, String reason) throws IOException {
        exchange.respond(status, "text/plain; charset=utf-8", reason.getBytes(UTF_8));
    }
}
