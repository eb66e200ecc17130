package io.tablero.insights.cluster;

import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.ignite.Ignite;
import org.apache.ignite.IgniteCache;
import org.apache.ignite.cache.CachePeekMode;

/**
 * Which blocks each workspace has, so that its queries need not scan past the others'. Every node
 * holds all of it, and reads its own copy.
 */
final class SpanDirectory {

  private static final String SPANS = "spans";

  /** A span's summary is these two figures, and then the tiles in which it has a block. */
  private static final int RECORDS = 0;

  private static final int BYTES = 1;
  private static final int FIRST_TILE = 2;

  private final WorkspaceCache<String, long[]> lists;
  private final WorkspaceCache<Long, long[]> summaries;

  SpanDirectory(Ignite ignite, RecordKind<?> kind) {
    this.lists = open(ignite, kind.name() + "-spans");
    this.summaries = open(ignite, kind.name() + "-summaries");
  }

  /** Every span of which anything is stored. */
  List<Long> spans() {
    return LongStream.of(stored()).boxed().toList();
  }

  /** Ahead of a span's first transaction, since within it the loading threads would conflict. */
  synchronized void add(long span) {
    long[] spans = stored();
    if (LongStream.of(spans).noneMatch(listed -> listed == span)) {
      lists.put(SPANS, LongStream.concat(LongStream.of(spans), LongStream.of(span)).toArray());
    }
  }

  synchronized void remove(long span) {
    summaries.remove(span);
    long[] rest = LongStream.of(stored()).filter(listed -> listed != span).toArray();
    if (rest.length == 0) {
      lists.remove(SPANS);
    } else {
      lists.put(SPANS, rest);
    }
  }

  /** Within the transaction that changes the span. */
  void summarise(long span, VersionIndex versions, long addedBytes) {
    long bytes = bytes(span) + addedBytes;
    summaries.put(
        span,
        LongStream.concat(
                LongStream.of(versions.count(), bytes), versions.tiles().distinct().asLongStream())
            .toArray());
  }

  long bytes(long span) {
    long[] summary = summaries.get(span);
    return summary == null ? 0 : summary[BYTES];
  }

  ReadModelStore.Size size() {
    Collection<long[]> all = summaries.getAll(spans()).values();
    return new ReadModelStore.Size(
        all.stream().mapToLong(summary -> summary[RECORDS]).sum(),
        all.stream().mapToLong(summary -> summary[BYTES]).sum());
  }

  /** The keys of these spans' blocks in the wanted tiles, a span at a time. */
  Stream<List<TileKey>> blocks(List<Long> spans, IntPredicate wanted) {
    return summaries.getAll(spans).entrySet().stream()
        .map(
            span ->
                Arrays.stream(span.getValue(), FIRST_TILE, span.getValue().length)
                    .mapToInt(Math::toIntExact)
                    .filter(wanted)
                    .mapToObj(tile -> new TileKey(tile, span.getKey()))
                    .toList());
  }

  /** Whether all that is stored is the current workspace's. */
  boolean isAlone() {
    return lists.ofEveryWorkspace().localSize(CachePeekMode.PRIMARY, CachePeekMode.BACKUP) == 1
        && stored().length > 0;
  }

  Stream<IgniteCache<?, ?>> caches() {
    return Stream.of(lists.ofEveryWorkspace(), summaries.ofEveryWorkspace());
  }

  private long[] stored() {
    return requireNonNullElse(lists.get(SPANS), new long[0]);
  }

  private static <K> WorkspaceCache<K, long[]> open(Ignite ignite, String name) {
    return new WorkspaceCache<>(
        ignite.getOrCreateCache(Caches.<String, long[]>onEveryNode(name).setReadFromBackup(true)));
  }
}
