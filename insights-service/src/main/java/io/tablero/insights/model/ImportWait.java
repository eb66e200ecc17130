package io.tablero.insights.model;

import io.tablero.insights.cluster.Facts;
import io.tablero.insights.model.RecordSource.Batch;
import java.time.Duration;

/** Waits for a large import, since reading its rows back would compete with it. */
final class ImportWait<F extends Facts> {

  private static final Duration LONGEST = Duration.ofMinutes(2);

  private final Replica<F> replica;
  private final long[] seen;
  private final long start = System.nanoTime();
  private long lastRange = start;

  ImportWait(Replica<F> replica, long[] heads) {
    this.replica = replica;
    this.seen = heads.clone();
  }

  /** Looks at what has entered the feed since the last call. */
  boolean goesOn(long[] heads) {
    for (int shard = 0; shard < heads.length; shard++) {
      while (seen[shard] < heads[shard]) {
        replica.cluster().requireRoom();
        Batch<F> later = replica.source().after(shard, seen[shard]);
        // Single changes need not wait: applying them again later does no harm.
        replica.store().apply(later.changes().get());
        if (!later.ranges().isEmpty()) {
          lastRange = System.nanoTime();
        }
        seen[shard] = later.last();
      }
    }
    long now = System.nanoTime();
    return now - lastRange < replica.importLull().toNanos() && now - start < LONGEST.toNanos();
  }
}
