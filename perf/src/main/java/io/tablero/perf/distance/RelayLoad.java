package io.tablero.perf.distance;

import com.azure.data.tables.TableClient;
import com.azure.data.tables.TableClientBuilder;
import io.tablero.perf.figures.Figures;
import io.tablero.perf.figures.RequestResults;
import io.tablero.perf.figures.Samples;
import io.tablero.perf.rig.Api;
import io.tablero.perf.rig.Bench;
import io.tablero.perf.rig.CatchUp;
import io.tablero.perf.rig.Clients;
import io.tablero.perf.rig.Rig;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** Clients create incidents as fast as they can, while the feed's position is watched. */
final class RelayLoad {
  private static final int CLIENTS = 32;

  private final Rig rig;
  private final Duration runTime;
  private final Figures figures;
  private final TableClient feed;

  /** The backlog is the changes that were made and are not yet in the feed, at the round's end. */
  private record Round(RequestResults made, long relayed, long backlog) {}

  RelayLoad(Rig rig, Duration runTime, Figures figures) {
    this.rig = rig;
    this.runTime = runTime;
    this.figures = figures;
    this.feed =
        new TableClientBuilder()
            .connectionString(rig.system().storageConnectionString())
            .tableName("incidentfeed")
            .buildClient();
  }

  void measure(String key, String label, int days) throws InterruptedException {
    Api api = rig.admin();
    Clients writers = new Clients(CLIENTS, () -> create(api, days));
    rig.awaitQuiet();
    long position = feedPosition();
    long backlog = 0;
    List<Round> all = new ArrayList<>();
    for (int round = 0; round <= Bench.ROUNDS; round++) {
      RequestResults made = writers.sendFor(runTime);
      long relayed = feedPosition() - position;
      position += relayed;
      backlog += made.successes() - relayed;
      all.add(new Round(made, relayed, backlog));
    }
    CatchUp catchUp = rig.awaitQuiet();
    // The first round begins with no change on its way, which makes the relay seem behind.
    List<Round> rounds = all.subList(1, all.size());
    Samples share = Samples.of(rounds, round -> (double) round.relayed / round.made.successes());
    figures.add(
        key + "Made",
        label + ": changes a second",
        Samples.of(rounds, round -> round.made.perSecond()));
    figures
        .add(key + "Refused", "  refused", Samples.of(rounds, round -> round.made.errors()))
        .atMost(0);
    figures.add(key + "RelayedVsMade", "  relayed over made", share);
    figures.add(
        key + "Backlog", "  not yet relayed at a round's end", Samples.of(rounds, Round::backlog));
    figures
        .add(
            key + "CatchUpSeconds",
            "  relayed after the last change within, s",
            catchUp.relaySeconds())
        .atMost(5);
    figures.add(
        key + "QuietSeconds", "  and the consumers are done within, s", catchUp.quietSeconds());
  }

  private static boolean create(Api api, int days) {
    Instant captured =
        Instant.now().minus(Duration.ofDays(ThreadLocalRandom.current().nextInt(days)));
    return api.post(
            "/incidents", Map.of("title", "Water main burst", "capturedAt", captured.toString()))
        .has("code");
  }

  private long feedPosition() {
    return Long.parseLong(feed.getEntity("shard-0", "HEAD").getProperty("Position").toString());
  }
}
