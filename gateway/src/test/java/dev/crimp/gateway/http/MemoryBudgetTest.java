package dev.crimp.gateway.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crimp.gateway.error.S3Exception;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class MemoryBudgetTest {
    private static final long ALL = 100 << 20;

    @Test
    void refusesWhenTheLineStandsStillAndLosesNoMemory() throws IOException {
        var budget = new MemoryBudget(ALL, Duration.ofMillis(10));
        try (var _ = budget.reserve(ALL)) {
            assertThatThrownBy(() -> budget.reserve(ALL))
                    .isInstanceOfSatisfying(
                            S3Exception.class,
                            e -> assertThat(e.error().status() + " " + e.error().code())
                                    .isEqualTo("503 SlowDown"));
            budget.reserve(2 << 20).close();
        }
        budget.reserve(ALL).close();
    }

    @Test
    void smallRequestsAlsoUseWhatLargeOnesLeave() throws IOException {
        var budget = new MemoryBudget(ALL, Duration.ZERO);
        for (int i = 0; i < 100; i++) {
            var _ = budget.reserve(1 << 20);
        }
        assertThatThrownBy(() -> budget.reserve(1 << 20)).isInstanceOf(S3Exception.class);
    }

    @Test
    void anInterruptEndsTheWait() throws IOException {
        var budget = new MemoryBudget(ALL, Duration.ofDays(1));
        try (var _ = budget.reserve(ALL)) {
            Thread.currentThread().interrupt();
            assertThatThrownBy(() -> budget.reserve(ALL)).isInstanceOf(InterruptedIOException.class);
            assertThat(Thread.interrupted()).isTrue();
        }
    }
}
