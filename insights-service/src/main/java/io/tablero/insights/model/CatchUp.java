package io.tablero.insights.model;

import io.tablero.insights.cluster.Facts;
import io.tablero.insights.model.RecordSource.Batch;
import io.tablero.storage.CodeRange;
import io.tablero.storage.Workspace;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes one workspace from its checkpoint to the heads that its feed had at the start, in as many
 * turns as that needs. Without a checkpoint it reads every row instead, and whatever that misses
 * comes later in the feed.
 */
final class CatchUp<F extends Facts> {

  private static final Logger log = LoggerFactory.getLogger(CatchUp.class);

  /** So many codes at once are taken for a large import, which is given the processor first. */
  private static final int LARGE_IMPORT = 10_000;

  private static final Duration REMOVE_EVERY = Duration.ofSeconds(5);

  private final Replica<F> replica;
  private final Removals<F> removals;
  private final boolean rebuilds;
  private final long[] target;

  /** How far the feed is read. It becomes the checkpoint once the spans are loaded too. */
  private final long[] read;

  private long[] checkpoint;
  private SpanLoad spans;
  private long codes;
  private @Nullable ImportWait<F> importWait;
  private long lastRemoved = System.nanoTime();

  CatchUp(Replica<F> replica, Removals<F> removals, long @Nullable [] positions, long[] heads) {
    this.replica = replica;
    this.removals = removals;
    this.rebuilds = positions == null;
    this.target = heads;
    this.checkpoint = positions == null ? heads : positions;
    this.read = checkpoint.clone();
    this.spans = new SpanLoad(rebuilds ? replica.source().issued() : List.of());
  }

  /** False if the feed has gone back since the start. */
  boolean fits(long[] heads) {
    return Checkpoint.fits(target, heads);
  }

  boolean waitsForImport() {
    return importWait != null;
  }

  /** True once it has reached its target. */
  boolean advance(long[] heads, BooleanSupplier turnIsOver) {
    do {
      if (!removeWhenDue(turnIsOver)) {
        return false;
      }
      if (spans.isDone() && !hasReadAll()) {
        readNext(heads);
      }
      if (importWait != null && importWait.goesOn(heads)) {
        return false;
      }
      importWait = null;
      spans.advance(this::reload, turnIsOver);
      if (spans.isDone()) {
        checkpoint = read.clone();
        replica.checkpoint().advanceTo(checkpoint);
        if (hasReadAll()) {
          logRebuild();
          return true;
        }
      }
    } while (!turnIsOver.getAsBoolean());
    return false;
  }

  /** A batch can reach past the target. */
  private boolean hasReadAll() {
    return Checkpoint.fits(target, read);
  }

  private void readNext(long[] heads) {
    int shard = 0;
    while (read[shard] >= target[shard]) {
      shard++;
    }
    replica.cluster().requireRoom();
    Batch<F> batch = replica.source().after(shard, read[shard]);
    replica.store().apply(batch.changes().get());
    spans = new SpanLoad(batch.ranges());
    read[shard] = batch.last();
    boolean waited = codes >= LARGE_IMPORT;
    codes += batch.ranges().stream().mapToLong(CodeRange::size).sum();
    if (!waited && codes >= LARGE_IMPORT) {
      importWait = new ImportWait<>(replica, heads);
    }
  }

  private boolean removeWhenDue(BooleanSupplier turnIsOver) {
    if (replica.problem().text() != null
        || System.nanoTime() - lastRemoved > REMOVE_EVERY.toNanos()) {
      if (!removals.applyAfter(checkpoint, turnIsOver)) {
        return false;
      }
      lastRemoved = System.nanoTime();
    }
    return true;
  }

  private void reload(CodeRange span) {
    replica
        .source()
        .readAll(
            span,
            rows -> {
              replica.cluster().requireRoom();
              replica.store().replace(rows.covered(), rows.found());
            });
  }

  private void logRebuild() {
    if (rebuilds) {
      log.info(
          "Workspace {}: the {} model is rebuilt, with {} records",
          Workspace.current(),
          replica.name(),
          replica.store().size().records());
    }
  }
}
