package io.tablero.systemtests.campaign;

import io.tablero.testing.FaultProxy.Fault;
import io.tablero.testing.FaultProxy.Request;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** A seeded plan for the proxy, which counts what it injects. */
final class StorageFaults implements Function<Request, Fault> {

  /** Three for each service, empty pages, and three for messages. */
  static final int KINDS = 13;

  private static final int ONE_REQUEST_IN = 60;
  private static final int ONE_MESSAGE_IN = 15;

  private final Map<String, Integer> counts = new ConcurrentSkipListMap<>();
  private final Random random;

  StorageFaults(long seed) {
    this.random = new Random(seed);
  }

  /** Each kind is injected at its first chance, so that a short run has them all. */
  @Override
  public Fault apply(Request request) {
    boolean unlucky = random.nextInt(request.sendsMessage() ? ONE_MESSAGE_IN : ONE_REQUEST_IN) == 0;
    List<Fault> choice =
        possibleFor(request).filter(fault -> unlucky || isNew(request, fault)).toList();
    if (choice.isEmpty()) {
      return Fault.NONE;
    }
    Fault fault = choice.get(random.nextInt(choice.size()));
    counts.merge(request.service() + " " + fault, 1, Integer::sum);
    return fault;
  }

  Map<String, Integer> counts() {
    return counts;
  }

  int total() {
    return counts.values().stream().reduce(0, Integer::sum);
  }

  private boolean isNew(Request request, Fault fault) {
    return counts.size() < KINDS && !counts.containsKey(request.service() + " " + fault);
  }

  private static Stream<Fault> possibleFor(Request request) {
    Stream<Fault> any = Stream.of(Fault.BUSY, Fault.DELAY, Fault.LOST_REPLY);
    if (request.sendsMessage()) {
      return Stream.concat(any, Stream.of(Fault.REPEATED, Fault.LOST, Fault.LATE));
    }
    return request.queries() ? Stream.concat(any, Stream.of(Fault.EMPTY_PAGE)) : any;
  }
}
