package io.tablero.notifications.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablero.notifications.channel.DeliveryResult.Kind;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BulkheadTest {

  private static final Duration LATE = Duration.ofSeconds(5);

  private final Bulkhead bulkhead = new Bulkhead();

  @Test
  void aSubscriberEarnsItsThreadsAndIsKnownToBeSlowOnlyWhenLateTwice() throws InterruptedException {
    assertThat(threads()).isOne();
    bulkhead.observe(Kind.DELIVERED, LATE);
    assertThat(bulkhead.isKnownToBeSlow()).isFalse();
    bulkhead.observe(Kind.DELIVERED, Duration.ZERO);
    assertThat(threads()).isEqualTo(8);

    bulkhead.observe(Kind.DELIVERED, LATE);
    assertThat(threads()).isOne();
    assertThat(bulkhead.isKnownToBeSlow()).isFalse();

    bulkhead.observe(Kind.TIMED_OUT, LATE);
    assertThat(threads()).isEqualTo(2);
    assertThat(bulkhead.isKnownToBeSlow()).isTrue();

    bulkhead.observe(Kind.RETRY, Duration.ZERO);
    assertThat(bulkhead.isKnownToBeSlow()).isFalse();
  }

  private int threads() throws InterruptedException {
    int threads = 0;
    while (bulkhead.tryAcquire(Duration.ZERO)) {
      threads++;
    }
    IntStream.range(0, threads).forEach(thread -> bulkhead.release());
    return threads;
  }
}
