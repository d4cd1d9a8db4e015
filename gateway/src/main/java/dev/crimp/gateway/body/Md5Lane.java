package dev.crimp.gateway.body;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.crimp.gateway.checksum.Digester;
import dev.crimp.reduction.wire.Slice;
import java.util.HexFormat;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * Lends out blocks, and computes the MD5 of those that come back filled. MD5 is serial and the slowest stage of an
 * upload, so for large content it runs on a thread of its own, a few blocks behind.
 */
final class Md5Lane implements AutoCloseable {
    private static final int BLOCK = 256 << 10;
    private static final int BLOCKS = 4;

    private final Digester md5 = Digester.md5();
    private final BlockingQueue<byte[]> free = new LinkedBlockingQueue<>();
    /** An empty slice is the end. */
    private final BlockingQueue<Slice> filled = new LinkedBlockingQueue<>();

    private final @Nullable CompletableFuture<?> worker;

    Md5Lane(long sizeBound, Executor threads) {
        boolean large = sizeBound > BLOCKS * BLOCK;
        for (int i = 0; i < (large ? BLOCKS : 1); i++) {
            free.add(new byte[Math.clamp(sizeBound, 1, BLOCK)]);
        }
        worker = large ? CompletableFuture.runAsync(this::work, threads) : null;
    }

    byte[] borrow() {
        return Uninterruptibles.takeUninterruptibly(free);
    }

    /** The caller may go on reading the block, which is not empty, until it borrows again. */
    void submit(Slice block) {
        if (worker == null) {
            digest(block);
        } else {
            filled.add(block);
        }
    }

    /** In hex. */
    String finish() {
        close();
        return HexFormat.of().formatHex(md5.finish());
    }

    @Override
    public void close() {
        if (worker != null) {
            filled.add(Slice.EMPTY);
            worker.join();
        }
    }

    private void work() {
        for (Slice block = next(); block.length() > 0; block = next()) {
            digest(block);
        }
    }

    private Slice next() {
        return Uninterruptibles.takeUninterruptibly(filled);
    }

    private void digest(Slice block) {
        md5.update(block.array(), block.offset(), block.length());
        free.add(block.array());
    }
}
