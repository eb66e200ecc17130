package io.tablero.insights.cluster;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.tablero.insights.geo.Grid;
import io.tablero.storage.CodeRange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.ignite.Ignite;
import org.apache.ignite.IgniteCache;
import org.apache.ignite.transactions.Transaction;
import org.apache.ignite.transactions.TransactionConcurrency;
import org.apache.ignite.transactions.TransactionIsolation;

/**
 * The current workspace's records of one kind. Their facts lie in blocks, one for each tile and
 * span. Their documents lie in the same tiles. A version index knows which tile to clear when a
 * record moves.
 */
public final class ReadModelStore<F extends Facts> {

  private static final long HEAVY_SPAN_BYTES = 16L << 20;
  private static final int HEAVY_REMOVALS_AT_ONCE = 32;

  private final Ignite ignite;
  private final RecordKind<F> kind;
  private final Grid grid;
  private final IgniteCache<TileKey, byte[]> blocks;
  private final IgniteCache<TileKey, byte[]> packs;
  private final Blocks<F> blocksOfFacts;
  private final Documents documents;
  private final WorkspaceCache<Long, long[]> versionIndexes;
  private final SpanDirectory directory;
  private final WorkspaceCache<String, Long> moves;
  private final IgniteCache<String, Integer> settings;

  /**
   * How much is stored.
   *
   * @param bytes of one copy of the blocks and documents, without Ignite's overhead
   */
  public record Size(long records, long bytes) {}

  ReadModelStore(Ignite ignite, RecordKind<F> kind, Grid grid) {
    this.ignite = ignite;
    this.kind = kind;
    this.grid = grid;
    this.blocks = ignite.getOrCreateCache(Caches.byTile(kind.blocksCache()));
    this.packs = ignite.getOrCreateCache(Caches.byTile(kind.documentsCache()));
    this.blocksOfFacts = new Blocks<>(ignite, kind);
    this.documents = new Documents(packs);
    this.versionIndexes =
        new WorkspaceCache<>(
            ignite.getOrCreateCache(Caches.<String, long[]>byKey(kind.name() + "-versions")));
    this.directory = new SpanDirectory(ignite, kind);
    this.moves =
        new WorkspaceCache<>(ignite.getOrCreateCache(Caches.<String, Long>onEveryNode("moves")));
    this.settings = ignite.getOrCreateCache(Caches.settings());
  }

  /** Idempotent, and in any order. */
  public void apply(List<RecordChange<F>> changes) {
    changes.stream()
        .collect(groupingBy(change -> RecordIds.span(change.id())))
        .forEach((span, own) -> write(span, own, LongStream.empty()));
  }

  /** Makes a range within one span hold what a fresh read of it found, and nothing else. */
  public void replace(CodeRange range, List<RecordChange<F>> found) {
    long first = RecordIds.of(range.first());
    write(RecordIds.span(first), found, LongStream.rangeClosed(first, RecordIds.of(range.last())));
  }

  public boolean holdsAnyOf(CodeRange range) {
    long first = RecordIds.of(range.first());
    var versions = new VersionIndex(versionIndexes.get(RecordIds.span(first)));
    return LongStream.rangeClosed(first, RecordIds.of(range.last()))
        .anyMatch(id -> versions.tile(id) != VersionIndex.NOWHERE);
  }

  /** Like {@link #replace}, but it only removes, so it needs no free memory. */
  public void retain(CodeRange range, List<RecordChange<F>> found) {
    long first = RecordIds.of(range.first());
    Set<Long> kept =
        found.stream()
            .filter(change -> change.content() != null)
            .map(RecordChange::id)
            .collect(toSet());
    write(
        RecordIds.span(first),
        List.of(),
        LongStream.rangeClosed(first, RecordIds.of(range.last())).filter(id -> !kept.contains(id)));
  }

  /**
   * A sequence lock: odd while a record changes tile. A scan is no snapshot, so it has met each
   * record once only if this was even before it, and the same afterwards.
   */
  public long moves() {
    return Objects.requireNonNullElse(moves.get(kind.name()), 0L);
  }

  /** Ends a move, also one that failed or whose node died. */
  public void settle() {
    long count = moves();
    if (count % 2 == 1) {
      moves.put(kind.name(), count + 1);
    }
  }

  /** Zero once data is lost, since all is then loaded again. */
  public Size size() {
    return hasLostData() ? new Size(0, 0) : directory.size();
  }

  public boolean isEmpty() {
    return directory.spans().isEmpty();
  }

  /** In the same order. One that was changed since it was found may be missing. */
  public List<byte[]> documents(List<Hit> hits) {
    return documents.read(hits);
  }

  /** Whether some partition has lost its primary and its backup together. */
  public boolean hasLostData() {
    return caches().anyMatch(cache -> !cache.lostPartitions().isEmpty());
  }

  /** Whether data is lost, or a {@link #reset} was cut short. */
  public boolean needsReset() {
    return hasLostData() || settings.containsKey(resetMark());
  }

  /** Empties the store in every workspace. */
  public void reset() {
    settings.put(resetMark(), 1);
    ignite.resetLostPartitions(caches().map(IgniteCache::getName).toList());
    caches().forEach(IgniteCache::clear);
    settings.remove(resetMark());
  }

  /** Empties the current workspace a span at a time. False if it was told to stop first. */
  public boolean clear(BooleanSupplier mustStop) {
    for (long span : directory.spans()) {
      write(span, List.of(), RecordIds.idsOf(span));
      versionIndexes.remove(span);
      directory.remove(span);
      if (mustStop.getAsBoolean()) {
        return false;
      }
    }
    moves.remove(kind.name());
    return true;
  }

  private String resetMark() {
    return kind.name() + "-reset";
  }

  private void write(long span, List<RecordChange<F>> changes, LongStream absentUnlessChanged) {
    long[] stored = versionIndexes.get(span);
    if (stored == null && !changes.isEmpty()) {
      directory.add(span);
    }
    var versions = new VersionIndex(stored);
    Set<Long> changed = changes.stream().map(RecordChange::id).collect(toSet());
    long[] absent =
        absentUnlessChanged
            .filter(id -> versions.tile(id) != VersionIndex.NOWHERE && !changed.contains(id))
            .toArray();
    if (absent.length > 0) {
      remove(span, absent);
    }
    if (changes.stream().anyMatch(change -> changesTile(change, versions))) {
      // Spans are written side by side, but the sequence lock has room for one writer.
      synchronized (this) {
        moves.put(kind.name(), moves() | 1);
        commit(span, changes);
        settle();
      }
    } else if (!changes.isEmpty()) {
      commit(span, changes);
    }
  }

  /** A transaction holds on the heap all that it removes, so a heavy span takes several. */
  private void remove(long span, long[] ids) {
    int atOnce = directory.bytes(span) > HEAVY_SPAN_BYTES ? HEAVY_REMOVALS_AT_ONCE : ids.length;
    for (int from = 0; from < ids.length; from += atOnce) {
      commit(
          span,
          Arrays.stream(ids, from, Math.min(ids.length, from + atOnce))
              .mapToObj(RecordChange::<F>vanished)
              .toList());
    }
  }

  private boolean changesTile(RecordChange<F> change, VersionIndex versions) {
    int from = versions.tile(change.id());
    RecordChange.Content<F> content = change.content();
    return from != VersionIndex.NOWHERE && content != null && from != tileOf(content.facts());
  }

  /** One transaction, so that a node's death cannot leave a record in two tiles, or in none. */
  private void commit(long span, List<RecordChange<F>> changes) {
    try (Transaction transaction =
        ignite
            .transactions()
            .txStart(TransactionConcurrency.OPTIMISTIC, TransactionIsolation.SERIALIZABLE)) {
      var versions = new VersionIndex(versionIndexes.get(span));
      Map<Long, RecordChange<F>> latest = new HashMap<>();
      for (RecordChange<F> change : changes) {
        latest.merge(change.id(), change, (a, b) -> a.version() < b.version() ? b : a);
      }
      latest.values().removeIf(change -> change.version() <= versions.version(change.id()));
      if (!latest.isEmpty()) {
        long growth = move(span, latest, versions);
        versionIndexes.put(span, versions.toStored());
        directory.summarise(span, versions, growth);
        transaction.commit();
      }
    }
  }

  /**
   * Takes each changed record out of its old tile, and puts what remains of it into its new one.
   *
   * @return by how many bytes the store has grown
   */
  private long move(long span, Map<Long, RecordChange<F>> changes, VersionIndex versions) {
    Map<TileKey, List<F>> nextBlocks = new HashMap<>();
    Set<Hit> oldDocuments = new HashSet<>();
    Map<Hit, byte[]> newDocuments = new HashMap<>();
    for (RecordChange<F> change : changes.values()) {
      int from = versions.tile(change.id());
      if (from != VersionIndex.NOWHERE) {
        nextBlocks.computeIfAbsent(new TileKey(from, span), place -> new ArrayList<>());
        oldDocuments.add(new Hit(change.id(), from));
      }
      int to = VersionIndex.NOWHERE;
      RecordChange.Content<F> content = change.content();
      if (content != null) {
        to = tileOf(content.facts());
        nextBlocks
            .computeIfAbsent(new TileKey(to, span), place -> new ArrayList<>())
            .add(content.facts());
        newDocuments.put(new Hit(change.id(), to), content.document().get());
      }
      versions.note(change.id(), change.version(), to);
    }
    return blocksOfFacts.write(changes.keySet(), nextBlocks)
        + documents.write(oldDocuments, newDocuments);
  }

  /** Records without a position are spread by code, a span at a time. */
  private int tileOf(F facts) {
    if (Double.isNaN(facts.lat())) {
      long mixed = RecordIds.span(facts.id()) * 0x9E3779B97F4A7C15L;
      return (int) ((mixed >>> Integer.SIZE) % grid.tileCount());
    }
    return grid.tileOf(facts.lat(), facts.lon());
  }

  private Stream<IgniteCache<?, ?>> caches() {
    return Stream.concat(
        Stream.of(blocks, packs, versionIndexes.ofEveryWorkspace()), directory.caches());
  }
}
