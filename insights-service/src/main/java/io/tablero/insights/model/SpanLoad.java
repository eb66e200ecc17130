package io.tablero.insights.model;

import io.tablero.insights.cluster.RecordIds;
import io.tablero.storage.CodeRange;
import io.tablero.storage.Parallel;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Reads some ranges, several spans at a time. After a failure it goes on with those that are left.
 */
final class SpanLoad {

  /** One each for storage, incidents-service and Ignite to be busy with. */
  private static final int THREADS = 3;

  private final Deque<CodeRange> left;

  SpanLoad(List<CodeRange> ranges) {
    this.left = new ConcurrentLinkedDeque<>(RecordIds.distinctSpans(ranges));
  }

  boolean isDone() {
    return left.isEmpty();
  }

  /** No thread writes after this has returned or failed. */
  void advance(Consumer<CodeRange> read, BooleanSupplier turnIsOver) {
    List<Consumer<CodeRange>> threads = Collections.nCopies(Math.min(THREADS, left.size()), read);
    Parallel.forEach(threads, reader -> work(reader, turnIsOver));
  }

  private void work(Consumer<CodeRange> read, BooleanSupplier turnIsOver) {
    for (CodeRange span = left.poll();
        span != null;
        span = turnIsOver.getAsBoolean() ? null : left.poll()) {
      try {
        read.accept(span);
      } catch (RuntimeException failure) {
        left.addFirst(span);
        throw failure;
      }
    }
  }
}
