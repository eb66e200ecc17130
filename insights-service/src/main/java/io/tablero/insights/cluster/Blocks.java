package io.tablero.insights.cluster;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.ignite.Ignite;
import org.apache.ignite.IgniteCache;
import org.apache.ignite.IgniteException;
import org.jspecify.annotations.Nullable;

/**
 * The facts of each tile and span, in one cache entry. Large facts lie apart, each in an entry of
 * its own in the same tile, so that neither a query nor an edit holds more than a few megabytes.
 */
final class Blocks<F extends Facts> {

  private final RecordKind<F> kind;
  private final IgniteCache<TileKey, byte[]> blocks;
  private final IgniteCache<TileKey, byte[]> large;

  Blocks(Ignite node, RecordKind<F> kind) {
    this.kind = kind;
    this.blocks = node.cache(kind.blocksCache());
    this.large = node.cache(kind.documentsCache());
  }

  /** One record at a time. */
  Stream<F> read(TileKey key, byte[] block) {
    List<Long> apart = RecordKind.apart(block);
    return apart.isEmpty()
        ? kind.unpack(block)
        : Stream.concat(kind.unpack(block), apart.stream().flatMap(id -> readApart(key, id)));
  }

  /**
   * Within a transaction. Takes the changed records out of these blocks, and puts the new facts in.
   *
   * @return by how many bytes the store has grown
   */
  long write(Set<Long> changed, Map<TileKey, List<F>> added) {
    Map<TileKey, byte[]> stored = blocks.getAll(added.keySet());
    Map<TileKey, List<F>> kept = new HashMap<>();
    Map<Long, F> replaced = new HashMap<>();
    long growth = 0;
    for (var block : stored.entrySet()) {
      TileKey key = block.getKey();
      List<F> within = new ArrayList<>();
      kind.unpack(block.getValue())
          .forEach(
              facts -> {
                if (changed.contains(facts.id())) {
                  replaced.put(facts.id(), facts);
                } else {
                  within.add(facts);
                }
              });
      kept.put(key, within);
      growth -= block.getValue().length;
      for (long id : RecordKind.apart(block.getValue())) {
        if (changed.contains(id)) {
          byte[] packed = large.getAndRemove(Documents.keyOfFacts(key.tile, id));
          kind.unpack(packed).forEach(facts -> replaced.put(id, facts));
          growth -= packed.length;
        }
      }
    }
    for (var block : added.entrySet()) {
      TileKey key = block.getKey();
      List<F> fresh =
          block.getValue().stream().map(facts -> updated(facts, replaced.get(facts.id()))).toList();
      growth +=
          put(
              key,
              kept.getOrDefault(key, List.of()),
              RecordKind.apart(stored.get(key)),
              changed,
              fresh);
    }
    return growth;
  }

  /** What has once lain apart stays so, since a query may hold the block that says so. */
  private long put(
      TileKey key, List<F> kept, List<Long> wereApart, Set<Long> changed, List<F> fresh) {
    List<F> within = new ArrayList<>(kept);
    List<Long> apart = new ArrayList<>(wereApart);
    apart.removeAll(changed);
    long bytes = 0;
    for (F facts : fresh) {
      if (facts.isLarge() || wereApart.contains(facts.id())) {
        byte[] packed = kind.pack(List.of(), List.of(facts));
        large.put(Documents.keyOfFacts(key.tile, facts.id()), packed);
        apart.add(facts.id());
        bytes += packed.length;
      } else {
        within.add(facts);
      }
    }
    if (within.isEmpty() && apart.isEmpty()) {
      blocks.remove(key);
      return 0;
    }
    byte[] packed = kind.pack(apart, within);
    blocks.put(key, packed);
    return bytes + packed.length;
  }

  /** Nothing if it is gone. A reader outside a transaction may see its block a moment before it. */
  private Stream<F> readApart(TileKey key, long id) {
    do {
      if (Thread.currentThread().isInterrupted()) {
        throw new IgniteException("The query ran out of time.");
      }
      byte[] packed = large.get(Documents.keyOfFacts(key.tile, id));
      if (packed != null) {
        return kind.unpack(packed);
      }
    } while (RecordKind.apart(blocks.get(key)).contains(id));
    return Stream.empty();
  }

  private F updated(F facts, @Nullable F replaced) {
    return replaced == null ? facts : kind.update().apply(facts, replaced);
  }
}
