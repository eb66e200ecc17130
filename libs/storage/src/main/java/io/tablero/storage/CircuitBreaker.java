package io.tablero.storage;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * Fails requests at once while storage hangs, where each would wait out its timeout. One request a
 * second still goes through, and any reply closes the breaker.
 */
final class CircuitBreaker {

  private static final long SILENCE_NANOS = Duration.ofSeconds(5).toNanos();
  private static final long PROBE_EVERY_NANOS = Duration.ofSeconds(1).toNanos();

  /** Fewer may only be unlucky connections. */
  private static final int LEAST_WAITING = 3;

  private final LongSupplier nanos;
  private int waiting;
  private long openFrom;

  CircuitBreaker(LongSupplier nanos) {
    this.nanos = nanos;
  }

  <T> T call(Supplier<T> request) {
    enter();
    boolean answered = true;
    try {
      return request.get();
    } catch (RuntimeException failure) {
      boolean silence =
          failure instanceof UnavailableException || Outcome.of(failure) == Outcome.UNKNOWN;
      answered = Outcome.status(failure) != 0 || !silence;
      throw failure;
    } finally {
      leave(answered);
    }
  }

  private synchronized void enter() {
    long now = nanos.getAsLong();
    if (waiting == 0) {
      openFrom = now + SILENCE_NANOS;
    } else if (waiting >= LEAST_WAITING && now - openFrom >= 0) {
      if (now - openFrom < PROBE_EVERY_NANOS) {
        throw new UncheckedIOException(new IOException("Storage has answered nothing for 5 s."));
      }
      openFrom = now;
    }
    waiting++;
  }

  private synchronized void leave(boolean answered) {
    waiting--;
    if (answered) {
      openFrom = nanos.getAsLong() + SILENCE_NANOS;
    }
  }
}
