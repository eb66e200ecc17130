package io.tablero.systemtests.campaign;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;

/** Compares what a campaign's clients were told with what the system holds and has sent. */
abstract class Check {

  private static final int EXAMPLES = 5;

  private final Map<String, List<Object>> breaches = new TreeMap<>();

  /** Reads until all holds, and begins no reading after the patience. One can take minutes. */
  final List<String> breaches(Duration patience) {
    Instant deadline = Instant.now().plus(patience);
    return await()
        .forever()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(500))
        .until(this::readOnce, found -> found.isEmpty() || Instant.now().isAfter(deadline));
  }

  abstract void read();

  final synchronized void require(boolean holds, String breach, Object example) {
    if (!holds) {
      breaches.computeIfAbsent(breach, first -> new ArrayList<>()).add(example);
    }
  }

  final <T> void requireAll(Collection<T> expected, Collection<T> found, String breach) {
    Set<T> present = new HashSet<>(found);
    expected.forEach(one -> require(present.contains(one), breach, one));
  }

  final void requireDistinct(Collection<?> all, String breach) {
    Set<Object> seen = new HashSet<>();
    all.forEach(one -> require(seen.add(one), breach, one));
  }

  static List<String> texts(List<JsonNode> items, String field) {
    return items.stream().map(item -> item.path(field).asString()).toList();
  }

  private List<String> readOnce() {
    breaches.clear();
    try {
      read();
    } catch (AssertionError | RuntimeException failure) {
      require(false, "A reading failed", failure);
    }
    return breaches.entrySet().stream()
        .map(
            breach ->
                "%s: %d, such as %s"
                    .formatted(
                        breach.getKey(),
                        breach.getValue().size(),
                        breach.getValue().stream().limit(EXAMPLES).toList()))
        .toList();
  }
}
