package io.tablero.insights.cluster;

import static java.util.Objects.requireNonNull;

import io.tablero.insights.cluster.TileQuery.InTile;
import io.tablero.storage.Days;
import io.tablero.storage.LocalDays;
import io.tablero.storage.Workspace;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.ignite.Ignite;
import org.apache.ignite.IgniteCache;
import org.apache.ignite.IgniteException;
import org.apache.ignite.cache.query.ScanQuery;
import org.apache.ignite.lang.IgniteCallable;
import org.apache.ignite.resources.IgniteInstanceResource;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** Carries a query to one node, and answers it from its workspace's blocks in some partitions. */
final class ScanJob implements IgniteCallable<byte[]> {

  private static final long serialVersionUID = 1;

  /** An answer, signed by the node that worked it out. */
  record Report<A>(String node, int partitions, A answer) {}

  private final String workspace;
  private final String type;
  private final byte[] json;
  private final int[] partitions;

  @IgniteInstanceResource private transient @Nullable Ignite ignite;

  ScanJob(TileQuery<?, ?> query, List<Integer> partitions) {
    this.workspace = Workspace.current().id();
    this.type = query.getClass().getName();
    this.json = JsonMapper.shared().writeValueAsBytes(query);
    this.partitions = partitions.stream().mapToInt(Integer::intValue).toArray();
  }

  @Override
  public byte[] call() throws ClassNotFoundException {
    Class<?> named = Class.forName(type, false, getClass().getClassLoader());
    TileQuery<?, ?> query = JsonMapper.shared().readValue(json, named.asSubclass(TileQuery.class));
    try (var unused = new Workspace(workspace).enter()) {
      return JsonMapper.shared().writeValueAsBytes(report(requireNonNull(ignite), query));
    }
  }

  private <F extends Facts, A> Report<A> report(Ignite node, TileQuery<F, A> query) {
    IgniteCache<TileKey, byte[]> blocks = node.cache(query.kind().blocksCache());
    var directory = new SpanDirectory(node, query.kind());
    LocalDays localDays = query.days();
    Days days = localDays.utcDays();
    Stream<Map.Entry<TileKey, byte[]>> own =
        directory.isAlone()
            ? IntStream.of(partitions)
                .boxed()
                .flatMap(partition -> scan(blocks, partition))
                .filter(block -> block.getKey().workspace.equals(workspace))
                .filter(block -> includes(days, block.getKey().number))
            : lookUp(blocks, directory, days);
    var reader = new Blocks<>(node, query.kind());
    A answer =
        query.answer(
            own.flatMap(block -> unpack(reader, block))
                .filter(found -> localDays.contains(found.facts().capturedAt())));
    return new Report<>(Cluster.nameOf(node.cluster().localNode()), partitions.length, answer);
  }

  /**
   * The quicker way, but it reads the blocks of every workspace. Fails if the partition is no
   * longer here, and pins it while it is read.
   */
  private static Stream<Map.Entry<TileKey, byte[]>> scan(
      IgniteCache<TileKey, byte[]> blocks, int partition) {
    var cursor = blocks.query(new ScanQuery<TileKey, byte[]>(partition).setLocal(true));
    return StreamSupport.stream(cursor.spliterator(), false)
        .onClose(cursor::close)
        .map(block -> Map.entry(block.getKey(), block.getValue()));
  }

  /**
   * Reads this workspace's blocks by key. They are on this node, unless a partition has just left.
   */
  private Stream<Map.Entry<TileKey, byte[]>> lookUp(
      IgniteCache<TileKey, byte[]> blocks, SpanDirectory directory, Days days) {
    Set<Integer> asked = IntStream.of(partitions).boxed().collect(Collectors.toSet());
    var affinity = Caches.affinityFunction();
    IntPredicate wanted = tile -> asked.contains(affinity.partition(tile));
    List<Long> spans = directory.spans().stream().filter(span -> includes(days, span)).toList();
    return directory
        .blocks(spans, wanted)
        .flatMap(keys -> blocks.getAll(Set.copyOf(keys)).entrySet().stream());
  }

  private static boolean includes(Days days, long span) {
    return days.contains(RecordIds.day(span * RecordIds.SPAN));
  }

  private static <F extends Facts> Stream<InTile<F>> unpack(
      Blocks<F> reader, Map.Entry<TileKey, byte[]> block) {
    if (Thread.currentThread().isInterrupted()) {
      throw new IgniteException("The query ran out of time.");
    }
    int tile = block.getKey().tile;
    return reader.read(block.getKey(), block.getValue()).map(facts -> new InTile<>(tile, facts));
  }
}
