package io.tablero.insights.cluster;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.ignite.IgniteCache;
import org.jspecify.annotations.Nullable;

/**
 * Whole records, several to a cache entry, since an entry costs far more to write than its bytes. A
 * document lies in its tile's pack for its span. If that is full it lies in the pack for its 32
 * neighbouring codes, and failing that alone. So reading or changing one touches few bytes.
 */
final class Documents {

  /** How many codes a pack covers, in the order in which packs are filled. */
  private static final List<Integer> WIDTHS = List.of(RecordIds.SPAN, 32, 1);

  private static final int MAX_SHARED_BYTES = 16 * 1024;

  private final IgniteCache<TileKey, byte[]> packs;

  Documents(IgniteCache<TileKey, byte[]> packs) {
    this.packs = packs;
  }

  /** In the same order, without those that are not found. */
  List<byte[]> read(List<Hit> hits) {
    Set<Hit> missing = new HashSet<>(hits);
    Map<Hit, byte[]> found = new HashMap<>();
    for (int width : WIDTHS) {
      packs
          .getAll(missing.stream().map(hit -> key(hit, width)).collect(toSet()))
          .forEach(
              (key, pack) ->
                  unpack(key, pack)
                      .forEach(
                          (hit, document) -> {
                            if (missing.remove(hit)) {
                              found.put(hit, document);
                            }
                          }));
    }
    return hits.stream().map(found::get).filter(Objects::nonNull).toList();
  }

  /**
   * Within a transaction. A document that is replaced is both removed and added.
   *
   * @return by how many bytes the packs have grown
   */
  long write(Set<Hit> removed, Map<Hit, byte[]> added) {
    long growth = 0;
    Set<Hit> toRemove = new HashSet<>(removed);
    Map<Hit, byte[]> toAdd = new HashMap<>(added);
    for (int width : WIDTHS) {
      Map<TileKey, List<Hit>> touched =
          Stream.concat(toRemove.stream(), toAdd.keySet().stream())
              .collect(groupingBy(hit -> key(hit, width)));
      Map<TileKey, byte[]> stored = packs.getAll(touched.keySet());
      for (var entry : touched.entrySet()) {
        TileKey key = entry.getKey();
        Map<Hit, byte[]> pack = unpack(key, stored.get(key));
        growth -= size(pack);
        pack.keySet().removeIf(toRemove::remove);
        int room = width == 1 ? Integer.MAX_VALUE : MAX_SHARED_BYTES - size(pack);
        for (Hit hit : entry.getValue()) {
          byte[] document = toAdd.get(hit);
          if (document != null && size(document) <= room) {
            pack.put(hit, document);
            toAdd.remove(hit);
            room -= size(document);
          }
        }
        growth += size(pack);
        if (!pack.isEmpty()) {
          packs.put(key, pack(pack));
        } else if (stored.containsKey(key)) {
          packs.remove(key);
        }
      }
    }
    return growth;
  }

  private static TileKey key(Hit hit, int width) {
    return key(hit.tile(), Math.floorDiv(hit.id(), width), WIDTHS.indexOf(width));
  }

  /** A place in the same cache that no pack takes; see {@link Blocks}. */
  static TileKey keyOfFacts(int tile, long id) {
    return key(tile, id, WIDTHS.size());
  }

  private static TileKey key(int tile, long number, int slot) {
    return new TileKey(tile, number * (WIDTHS.size() + 1) + slot);
  }

  private static byte[] pack(Map<Hit, byte[]> documents) {
    ByteBuffer out = ByteBuffer.allocate(size(documents));
    documents.forEach((hit, bytes) -> out.putLong(hit.id()).putInt(bytes.length).put(bytes));
    return out.array();
  }

  private static Map<Hit, byte[]> unpack(TileKey key, byte @Nullable [] pack) {
    Map<Hit, byte[]> documents = new HashMap<>();
    ByteBuffer in = ByteBuffer.wrap(pack == null ? new byte[0] : pack);
    while (in.hasRemaining()) {
      var hit = new Hit(in.getLong(), key.tile);
      byte[] document = new byte[in.getInt()];
      in.get(document);
      documents.put(hit, document);
    }
    return documents;
  }

  private static int size(Map<Hit, byte[]> documents) {
    return documents.values().stream().mapToInt(Documents::size).sum();
  }

  private static int size(byte[] document) {
    return Long.BYTES + Integer.BYTES + document.length;
  }
}
