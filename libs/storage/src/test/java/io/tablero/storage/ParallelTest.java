package io.tablero.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ParallelTest {

  final List<Integer> numbers = IntStream.range(0, 300).boxed().toList();

  @Test
  void nestedCallsThatOutnumberTheThreadsKeepTheirOrder() {
    assertThat(Parallel.map(numbers, n -> Parallel.map(List.of(0, n), m -> m).get(1)))
        .isEqualTo(numbers);
  }

  @Test
  void aFailureReachesTheCallerAsItIs() {
    var failure = new UnavailableException("Busy");

    assertThatThrownBy(
            () ->
                Parallel.forEach(
                    numbers,
                    n -> {
                      if (n == 7) {
                        throw failure;
                      }
                    }))
        .isSameAs(failure);
  }

  @Test
  void noMoreTasksRunAtOnceThanAskedFor() {
    var running = new AtomicInteger();
    var three = new Phaser(3);

    List<Integer> seen =
        Parallel.map(
            numbers,
            3,
            n -> {
              running.incrementAndGet();
              three.arriveAndAwaitAdvance();
              return running.getAndDecrement();
            });

    assertThat(Collections.max(seen)).isEqualTo(3);
  }

  @Test
  void noTaskOutlivesAFailedCall() {
    Thread caller = Thread.currentThread();
    var three = new Phaser(3);
    var running = new AtomicInteger(3);
    Consumer<Integer> failOrOutlast =
        n -> {
          three.arriveAndAwaitAdvance();
          if (n > 0 && Thread.currentThread() != caller) {
            LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
          }
          running.decrementAndGet();
          if (n == 0) {
            throw new UnavailableException("Busy");
          }
        };

    assertThatThrownBy(() -> Parallel.forEach(List.of(0, 1, 2), failOrOutlast)).hasMessage("Busy");

    assertThat(running).hasValue(0);
  }
}
