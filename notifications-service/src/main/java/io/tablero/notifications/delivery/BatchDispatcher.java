package io.tablero.notifications.delivery;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.tablero.notifications.Queues;
import io.tablero.notifications.subscription.SubscriptionCode;
import io.tablero.storage.UnavailableException;
import io.tablero.storage.Workspace;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/**
 * Keeps subscribers out of each other's way. A batch is tried if its subscriber has a thread to
 * spare, or soon will. Otherwise it leaves the queue: for the overflow queue if the subscriber is
 * only busy, and for a growing pause if it is slow.
 */
@Component
public final class BatchDispatcher {

  private static final Duration LONGEST_WAIT = Duration.ofSeconds(1);
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(10);

  /** About a day of waits. */
  private static final int MAX_WAITS = 150;

  /** So a workspace's burst does not join the overflow queue, behind another's backlog. */
  private static final int MAX_WAITING_IN_PLACE = 32;

  /** For all of a workspace's slow subscribers, so that its quick ones keep the other threads. */
  private static final int THREADS_FOR_THE_SLOW = 48;

  private final DeliveryWorker worker;
  private final Queues queues;
  private final LoadingCache<Workspace.Key<SubscriptionCode>, Bulkhead> bulkheads =
      whileInUse(Bulkhead::new);
  private final LoadingCache<Workspace, Semaphore> placesToWait =
      whileInUse(() -> new Semaphore(MAX_WAITING_IN_PLACE));
  private final LoadingCache<Workspace, Semaphore> threadsForTheSlow =
      whileInUse(() -> new Semaphore(THREADS_FOR_THE_SLOW));

  BatchDispatcher(DeliveryWorker worker, Queues queues) {
    this.worker = worker;
    this.queues = queues;
  }

  /** Handles a message of the deliveries or the retries queue, where only a few may wait. */
  public void dispatch(String message) {
    DeliveryBatch batch = DeliveryBatch.parse(message);
    Semaphore threads = threadsForTheSlow.get(Workspace.current());
    if (!bulkheadOf(batch).isKnownToBeSlow()) {
      dispatch(batch, this::acquireWaitingIfFewDo);
    } else if (threads.tryAcquire()) {
      try {
        dispatch(batch, bulkhead -> acquire(bulkhead, Duration.ZERO));
      } finally {
        threads.release();
      }
    } else {
      putOff(batch);
    }
  }

  /** Handles a message of the overflow queue, whose few threads are not for slow subscribers. */
  public void dispatchOverflow(String message) {
    dispatch(
        DeliveryBatch.parse(message),
        bulkhead -> !bulkhead.isKnownToBeSlow() && acquire(bulkhead, LONGEST_WAIT));
  }

  private Bulkhead bulkheadOf(DeliveryBatch batch) {
    return bulkheads.get(Workspace.Key.of(batch.subscription()));
  }

  private void dispatch(DeliveryBatch batch, Predicate<Bulkhead> acquire) {
    Bulkhead bulkhead = bulkheadOf(batch);
    if (acquire.test(bulkhead)) {
      try {
        worker.deliver(batch, bulkhead);
      } finally {
        bulkhead.release();
      }
    } else if (!bulkhead.isSlow()) {
      queues.overflow().send(batch.toMessage());
    } else {
      putOff(batch);
    }
  }

  private void putOff(DeliveryBatch batch) {
    if (batch.waits() < MAX_WAITS) {
      long seconds = Math.min(1L << Math.min(batch.waits(), 20), LONGEST_PAUSE.toSeconds());
      long spread = ThreadLocalRandom.current().nextLong(seconds / 2 + 1);
      queues.retries().send(batch.afterWaiting().toMessage(), Duration.ofSeconds(seconds + spread));
    } else {
      worker.abandon(batch, "The subscriber was too slow to take this for a day.");
    }
  }

  private boolean acquireWaitingIfFewDo(Bulkhead bulkhead) {
    Semaphore places = placesToWait.get(Workspace.current());
    if (!places.tryAcquire()) {
      return acquire(bulkhead, Duration.ZERO);
    }
    try {
      return acquire(bulkhead, LONGEST_WAIT);
    } finally {
      places.release();
    }
  }

  private static boolean acquire(Bulkhead bulkhead, Duration maxWait) {
    try {
      return bulkhead.tryAcquire(maxWait);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new UnavailableException("The service is stopping.", e);
    }
  }

  private static <K, V> LoadingCache<K, V> whileInUse(Supplier<V> factory) {
    return Caffeine.newBuilder().expireAfterAccess(Duration.ofHours(1)).build(key -> factory.get());
  }
}
