package io.tablero.storage;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Has the threads of one process take turns at a row on which they have collided. Left to race,
 * they waste most attempts, and the unlucky one waits for seconds. The ETag alone keeps it right.
 */
final class RowTurn implements AutoCloseable {

  /** After this a thread races again, so a holder that hangs stops nobody. */
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(3);

  /** Others wait behind the holder, so its pauses stay short. */
  private static final int LONGEST_BACKOFF = 2;

  private static final LoadingCache<Key, ReentrantLock> LOCKS =
      Caffeine.newBuilder()
          .weakValues()
          .executor(Runnable::run)
          .build(key -> new ReentrantLock(true));

  /** A change may update a second row. Waiting for that while holding the first could deadlock. */
  private static final ThreadLocal<Boolean> HOLDS_ONE = ThreadLocal.withInitial(() -> false);

  private final Key key;
  private @Nullable ReentrantLock held;

  private record Key(Object table, Workspace workspace, String partition, String key) {}

  /** Waits if others are taking turns already. */
  RowTurn(Object table, Workspace workspace, Row keys) {
    this.key = new Key(table, workspace, keys.partition(), keys.key());
    ReentrantLock lock = LOCKS.getIfPresent(key);
    if (lock != null && (lock.isLocked() || lock.hasQueuedThreads()) && !HOLDS_ONE.get()) {
      take(lock);
    }
  }

  /** Backs off, since the rival may be in another process or at another row, and then queues. */
  void afterLosing(int earlierLosses) {
    Backoff.pause(held == null ? earlierLosses : Math.min(earlierLosses, LONGEST_BACKOFF));
    if (earlierLosses == 0 && !HOLDS_ONE.get()) {
      take(LOCKS.get(key));
    }
  }

  @Override
  public void close() {
    if (held != null) {
      HOLDS_ONE.remove();
      held.unlock();
    }
  }

  private void take(ReentrantLock lock) {
    try {
      held = lock.tryLock(LONGEST_WAIT.toMillis(), TimeUnit.MILLISECONDS) ? lock : null;
      HOLDS_ONE.set(held != null);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new UnavailableException("The service is stopping.", e);
    }
  }
}
