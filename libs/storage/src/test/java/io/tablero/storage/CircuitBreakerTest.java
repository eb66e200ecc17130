package io.tablero.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class CircuitBreakerTest {

  final AtomicLong millis = new AtomicLong();
  final CircuitBreaker breaker = new CircuitBreaker(() -> millis.get() * 1_000_000);
  final Semaphore replies = new Semaphore(0);

  @AfterEach
  void answer() {
    replies.release(10);
  }

  @Test
  void itOpensAfterFiveSilentSecondsLetsOneASecondThroughAndClosesOnAReply() {
    hang(3);
    millis.set(5000);
    assertRefused();

    millis.set(6000);
    hang(1);
    assertRefused();

    millis.set(7000);
    assertThat(List.of(breaker.call(() -> 1), breaker.call(() -> 2))).containsExactly(1, 2);
  }

  @Test
  void neitherIdlenessNorTwoHungRequestsOpenIt() {
    millis.set(60_000);
    hang(2);
    millis.set(65_000);

    assertThat(breaker.call(() -> 1)).isOne();
  }

  private void assertRefused() {
    assertThatThrownBy(() -> breaker.call(() -> 1))
        .isInstanceOfSatisfying(
            RuntimeException.class,
            failure -> assertThat(Outcome.of(failure)).isEqualTo(Outcome.UNKNOWN));
  }

  private void hang(int requests) {
    int waiting = replies.getQueueLength() + requests;
    Supplier<Boolean> request =
        () -> {
          replies.acquireUninterruptibly();
          return true;
        };
    IntStream.range(0, requests).forEach(number -> new Thread(() -> breaker.call(request)).start());
    await().until(() -> replies.getQueueLength() == waiting);
  }
}
