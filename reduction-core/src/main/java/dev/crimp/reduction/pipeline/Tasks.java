package dev.crimp.reduction.pipeline;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Work handed to an executor, and waited for as if it had run here. */
public final class Tasks {
    private Tasks() {}

    public static <T> Future<T> start(Executor executor, Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        executor.execute(task);
        return task;
    }

    /** The result, or what the work threw. */
    public static <T extends @Nullable Object> T await(Future<T> task) throws IOException {
        try {
            return task.get();
        } catch (InterruptedException e) {
            throw interrupted();
        } catch (ExecutionException e) {
            throw failure(e);
        }
    }

    /** What to throw for an exception that wraps another thread's. An unchecked cause is thrown at once. */
    public static IOException failure(Exception wrapper) {
        Throwable cause = requireNonNull(wrapper.getCause());
        Throwables.throwIfUnchecked(cause);
        return cause instanceof IOException failure ? failure : new IOException(cause);
    }

    /** What to throw for an {@link InterruptedException}; the thread stays interrupted. */
    public static InterruptedIOException interrupted() {
        Thread.currentThread().interrupt();
        return new InterruptedIOException();
    }
}
