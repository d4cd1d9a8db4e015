package dev.crimp.gateway.body;

import dev.crimp.gateway.catalog.Content;
import dev.crimp.gateway.checksum.ChecksumAlgorithm;
import dev.crimp.gateway.error.S3Error;
import dev.crimp.gateway.error.S3Exception;
import dev.crimp.gateway.http.Exchange;
import dev.crimp.gateway.http.MemoryBudget;
import dev.crimp.reduction.chunk.DomainId;
import dev.crimp.reduction.recipe.ByteRange;
import dev.crimp.reduction.recipe.Recipe;
import dev.crimp.storage.content.ContentStore;
import dev.crimp.storage.content.Upload;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Moves content into and out of the store, as many transfers at once as the memory budget has room for. */
public final class Transfers {
    /** About 8 MiB inside the content store, and the blocks and socket buffers around it. */
    private static final long LARGE_COST = 10 << 20;

    private static final long LEAST_COST = 512 << 10;

    /** Turns a body into what an operation needs, and answers. */
    public interface DocumentHandler {
        void handle(byte[] body) throws IOException;
    }

    private interface Source {
        Digests drainInto(Intake intake) throws IOException;
    }

    private final ContentStore contents;
    private final MemoryBudget memory;
    private final Executor md5Threads;

    public Transfers(ContentStore contents, MemoryBudget memory, Executor md5Threads) {
        this.contents = contents;
        this.memory = memory;
        this.md5Threads = md5Threads;
    }

    /** Stores a body that passes all its checks, with a checksum of {@code wanted} even if it came with none. */
    public Content receive(DomainId domain, Payload payload, @Nullable ChecksumAlgorithm wanted) throws IOException {
        ChecksumAlgorithm sent = payload.algorithm();
        if (sent != null && wanted != null && sent != wanted) {
            throw S3Error.INVALID_REQUEST.because(
                    "The body has a " + sent + " checksum, where " + wanted + " was announced.");
        }
        try (var _ = memory.reserve(cost(payload.sizeBound()))) {
            return store(domain, payload.sizeBound(), sent != null ? sent : wanted, payload::drainInto);
        }
    }

    /** Reads and checks a small body, and holds memory for it and what is parsed from it while the handler runs. */
    public void withDocument(Payload payload, int limit, DocumentHandler handler) throws IOException {
        if (payload.exceeds(limit)) {
            throw tooLong(limit);
        }
        long sizeBound = Math.min(limit, payload.sizeBound());
        try (var _ = memory.reserve(6 * sizeBound)) {
            handler.handle(readAll(payload, sizeBound, limit));
        }
    }

    /** Stores a range of other content. It is read, because nothing else tells its MD5. */
    public Content copy(DomainId domain, Recipe source, ByteRange range, @Nullable ChecksumAlgorithm algorithm)
            throws IOException {
        try (var _ = memory.reserve(2 * cost(range.length()))) {
            return store(domain, range.length(), algorithm, stored(source, range));
        }
    }

    /** Reads content for the MD5 and a checksum of the whole of it. */
    public Content digest(Recipe recipe, ChecksumAlgorithm algorithm) throws IOException {
        try (var _ = memory.reserve(cost(recipe.size()));
                var intake = new Intake((_, _, _) -> {}, new Md5Lane(recipe.size(), md5Threads), algorithm)) {
            Digests digests = stored(recipe, recipe.whole()).drainInto(intake);
            return new Content(recipe, digests.md5(), digests.checksum());
        }
    }

    /** Responds with a range of content. */
    public void send(Exchange exchange, int status, Recipe recipe, ByteRange range) throws IOException {
        try (var _ = memory.reserve(exchange.method().equals("HEAD") ? 0 : cost(range.length()))) {
            exchange.respond(status, range.length(), out -> contents.read(recipe, range, out));
        }
    }

    private Content store(DomainId domain, long sizeBound, @Nullable ChecksumAlgorithm algorithm, Source source)
            throws IOException {
        try (Upload upload = contents.upload(domain);
                var intake = new Intake(upload::write, new Md5Lane(sizeBound, md5Threads), algorithm)) {
            Digests digests = source.drainInto(intake);
            return new Content(upload.finish(), digests.md5(), digests.checksum());
        }
    }

    private byte[] readAll(Payload payload, long sizeBound, int limit) throws IOException {
        var document = new ByteArrayOutputStream();
        Intake.Sink bounded = (bytes, offset, length) -> {
            if (document.size() + length > limit) {
                throw tooLong(limit);
            }
            document.write(bytes, offset, length);
        };
        try (var intake = new Intake(bounded, new Md5Lane(sizeBound, md5Threads), payload.algorithm())) {
            payload.drainInto(intake);
        }
        return document.toByteArray();
    }

    private Source stored(Recipe recipe, ByteRange range) {
        return intake -> {
            contents.read(recipe, range, intake);
            return intake.finish();
        };
    }

    private static S3Exception tooLong(int limit) {
        return S3Error.MAX_MESSAGE_LENGTH_EXCEEDED.because("This request's body is limited to " + limit + " bytes.");
    }

    private static long cost(long size) {
        return Math.min(LARGE_COST, LEAST_COST + 4 * size);
    }
}
