package io.tablero.insights.model;

import io.tablero.insights.cluster.Facts;
import io.tablero.insights.cluster.ReadModelStore;
import io.tablero.insights.model.RecordSource.Batch;
import io.tablero.storage.CodeRange;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Applies deletions and undos ahead of the checkpoint, so that they wait neither for a long load
 * nor for free memory. Meeting them again later does no harm.
 */
final class Removals<F extends Facts> {

  private final RecordSource<F> source;
  private final ReadModelStore<F> store;
  private long[] seen = {};
  private SpanLoad changed = new SpanLoad(List.of());

  Removals(Replica<F> replica) {
    this.source = replica.source();
    this.store = replica.store();
  }

  /** False if the turn was over first. The next call goes on from there. */
  boolean applyAfter(long[] positions, BooleanSupplier turnIsOver) {
    long[] heads = source.heads();
    if (!Checkpoint.fits(positions, heads)) {
      return true;
    }
    if (!Checkpoint.fits(seen, heads)) {
      seen = positions.clone();
    }
    for (int shard = 0; shard < heads.length; shard++) {
      seen[shard] = Math.max(seen[shard], positions[shard]);
      while (!changed.isDone() || seen[shard] < heads[shard]) {
        if (changed.isDone()) {
          readNext(shard);
        }
        changed.advance(this::removeGone, turnIsOver);
        if (turnIsOver.getAsBoolean()) {
          return changed.isDone() && Checkpoint.fits(heads, seen);
        }
      }
    }
    return true;
  }

  private void readNext(int shard) {
    Batch<F> batch = source.after(shard, seen[shard]);
    store.apply(batch.deletions());
    changed = new SpanLoad(batch.ranges());
    seen[shard] = batch.last();
  }

  private void removeGone(CodeRange span) {
    if (store.holdsAnyOf(span)) {
      source.readAll(span, read -> store.retain(read.covered(), read.found()));
    }
  }
}
