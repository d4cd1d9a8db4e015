package dev.crimp.storage.blob;

import java.time.Duration;
import software.amazon.awssdk.core.exception.NonRetryableException;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttribute;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;

/** Lets attempts after the second start only early in a call, so that quick failures get many and timeouts two. */
record RetryWindow(Duration window) implements ExecutionInterceptor {
    private static final ExecutionAttribute<Long> STARTED = new ExecutionAttribute<>("CrimpStarted");
    private static final ExecutionAttribute<Integer> ATTEMPTS = new ExecutionAttribute<>("CrimpAttempts");

    @Override
    public void beforeExecution(Context.BeforeExecution context, ExecutionAttributes attributes) {
        attributes.putAttribute(STARTED, System.nanoTime()).putAttribute(ATTEMPTS, 0);
    }

    @Override
    public void beforeTransmission(Context.BeforeTransmission context, ExecutionAttributes attributes) {
        int made = attributes.getAttribute(ATTEMPTS);
        Duration taken = Duration.ofNanos(System.nanoTime() - attributes.getAttribute(STARTED));
        if (made >= 2 && taken.compareTo(window) > 0) {
            throw NonRetryableException.create(
                    "no answer after %d attempts in %d s".formatted(made, taken.toSeconds()));
        }
        attributes.putAttribute(ATTEMPTS, made + 1);
    }
}
