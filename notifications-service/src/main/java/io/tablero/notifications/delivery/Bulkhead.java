package io.tablero.notifications.delivery;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.tablero.notifications.channel.DeliveryResult;
import java.time.Duration;

/** One subscriber's share of a worker's threads. It must earn them by replying quickly. */
final class Bulkhead {

  private static final int THREADS = 8;
  private static final int THREADS_WHILE_HANGING = 2;
  private static final Duration QUICK_REPLY = Duration.ofSeconds(1);

  /** What its last attempts have shown. */
  private enum Pace {
    NEW,
    QUICK,
    LATE_ONCE,
    SLOW,
    HANGING
  }

  private Pace pace = Pace.NEW;
  private int held;
  private long quickUntil;

  /** Never waits for a slow subscriber. */
  synchronized boolean tryAcquire(Duration maxWait) throws InterruptedException {
    long giveUp = System.nanoTime() + maxWait.toNanos();
    while (held >= threads()) {
      long left = giveUp - System.nanoTime();
      if (left <= 0 || isSlow()) {
        return false;
      }
      NANOSECONDS.timedWait(this, left);
    }
    if (held++ == 0) {
      quickUntil = System.nanoTime() + QUICK_REPLY.toNanos();
    }
    return true;
  }

  synchronized void release() {
    held--;
    notifyAll();
  }

  synchronized void observe(DeliveryResult.Kind result, Duration latency) {
    if (result == DeliveryResult.Kind.TIMED_OUT) {
      pace = pace == Pace.QUICK ? Pace.LATE_ONCE : Pace.HANGING;
    } else if (latency.compareTo(QUICK_REPLY) >= 0) {
      pace = pace == Pace.QUICK || pace == Pace.NEW ? Pace.LATE_ONCE : Pace.SLOW;
    } else {
      pace = Pace.QUICK;
      quickUntil = System.nanoTime() + QUICK_REPLY.toNanos();
      notifyAll();
    }
  }

  /** It has been late twice in a row, or has never answered in time. */
  synchronized boolean isKnownToBeSlow() {
    return pace == Pace.SLOW || pace == Pace.HANGING;
  }

  /** Also if the attempts under way are late. */
  synchronized boolean isSlow() {
    return isKnownToBeSlow() || System.nanoTime() - quickUntil > 0;
  }

  private int threads() {
    return switch (pace) {
      case QUICK -> isSlow() ? 1 : THREADS;
      case NEW, LATE_ONCE -> 1;
      case SLOW -> THREADS;
      case HANGING -> THREADS_WHILE_HANGING;
    };
  }
}
