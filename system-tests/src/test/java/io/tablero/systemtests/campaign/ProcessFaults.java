package io.tablero.systemtests.campaign;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntSupplier;

/** Kills and freezes each process in turn, and remembers when one that pages need was down. */
final class ProcessFaults {

  /** A start under load takes long, so victims die together. */
  private static final int KILLS_AT_ONCE = 3;

  private static final Duration SHORT_FREEZE = Duration.ofSeconds(2);

  /** Longer than the timeout of a storage request, a lease, a hidden message or an Ignite node. */
  private static final Duration LONG_FREEZE = Duration.ofSeconds(20);

  private final Deployment deployment;
  private final Random random;
  private final List<Outage> outages = new CopyOnWriteArrayList<>();

  private record Outage(Instant from, Instant to) {}

  ProcessFaults(Deployment deployment, long seed) {
    this.deployment = deployment;
    this.random = new Random(seed);
  }

  /** Spreads them over the operations. Each process is frozen briefly first, and then for long. */
  void inject(int kills, int freezes, int operations, IntSupplier begun) throws Exception {
    List<List<String>> rounds = rounds(kills);
    int frozen = 0;
    for (int round = 0; round < rounds.size(); round++) {
      long due = (long) operations * (round + 1) / (rounds.size() + 2);
      await().forever().until(() -> begun.getAsInt() >= due);
      for (; frozen < freezes * (round + 1) / rounds.size(); frozen++) {
        String id = Deployment.IDS.get(frozen % Deployment.IDS.size());
        Instant start = Instant.now();
        deployment.freeze(id, frozen < Deployment.IDS.size() ? SHORT_FREEZE : LONG_FREEZE);
        note("Froze", List.of(id), start, begun.getAsInt());
      }
      Instant start = Instant.now();
      deployment.up();
      deployment.killAndRestart(rounds.get(round));
      note("Killed", rounds.get(round), start, begun.getAsInt());
    }
  }

  /** The time from one instant to the other in which paging had all its parts. */
  Duration uptime(Instant from, Instant to) {
    Duration uptime = Duration.between(from, to);
    for (Outage outage : outages) {
      Instant start = Collections.max(List.of(from, outage.from()));
      Instant end = Collections.min(List.of(to, outage.to()));
      uptime = end.isAfter(start) ? uptime.minus(Duration.between(start, end)) : uptime;
    }
    return uptime;
  }

  private List<List<String>> rounds(int kills) {
    List<String> victims = new ArrayList<>(Deployment.IDS);
    List<List<String>> rounds = new ArrayList<>();
    for (int killed = 0; killed < kills; killed += KILLS_AT_ONCE) {
      int first = killed % victims.size();
      if (first == 0 && killed > 0) {
        Collections.shuffle(victims, random);
      }
      rounds.add(
          List.copyOf(victims.subList(first, first + Math.min(KILLS_AT_ONCE, kills - killed))));
    }
    return rounds;
  }

  private void note(String what, List<String> ids, Instant start, int operations) {
    Instant end = Instant.now();
    if (ids.stream().anyMatch(id -> id.matches("store|(incidents|notifications|users)-.*"))) {
      outages.add(new Outage(start, end));
    }
    System.out.printf(
        "%s %s %s, back after %d s and %d operations%n",
        start, what, ids, Duration.between(start, end).toSeconds(), operations);
  }
}
