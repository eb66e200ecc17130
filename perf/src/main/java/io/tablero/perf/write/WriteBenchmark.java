package io.tablero.perf.write;

import io.tablero.perf.Benchmark;
import io.tablero.perf.figures.Figures;
import io.tablero.perf.figures.RequestResults;
import io.tablero.perf.figures.Samples;
import io.tablero.perf.rig.Api;
import io.tablero.perf.rig.Bench;
import io.tablero.perf.rig.CatchUp;
import io.tablero.perf.rig.Clients;
import io.tablero.perf.rig.Rig;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import tools.jackson.databind.JsonNode;

/** Creates incidents on one date with every partition throttled, on one lane and then on eight. */
public record WriteBenchmark(Bench bench, Figures figures) implements Benchmark {

  /** Entities a second: a twentieth of Azure's 2,000, so that two cores can fill eight lanes. */
  private static final int PARTITION_RATE = 100;

  private static final int LANES = 8;
  private static final int CLIENTS = 32;
  private static final int WARM_UP_PER_RUN_SECOND = 200;

  private record Result(
      Samples perSecond, long refused, CatchUp catchUp, int notInFeed, int notInIndex) {}

  @Override
  public void run() throws IOException, InterruptedException {
    Result one = measure(1);
    Result eight = measure(LANES);
    Samples gain = eight.perSecond.over(one.perSecond);
    figures.add("partitionRate", "Entities a second that a partition allows", PARTITION_RATE);
    figures.add("eightLanesVsOne", "Throughput of eight lanes over one", gain).atLeast(5);
    report("oneLane", "One lane", one);
    report("eightLanes", "Eight lanes", eight);
  }

  private Result measure(int lanes) throws IOException, InterruptedException {
    Map<String, String> settings =
        Map.of(
            "TABLERO_INCIDENTS_LANES", Integer.toString(lanes),
            "TABLERO_INCIDENTS_FEED_SHARDS", Integer.toString(LANES));
    try (Rig rig = bench.empty(settings)) {
      bench.say("Creating incidents on " + lanes + (lanes == 1 ? " lane" : " lanes"));
      Api api = rig.admin();
      Set<String> created = ConcurrentHashMap.newKeySet();
      Clients writers = new Clients(CLIENTS, create(api, created));
      writers.send(WARM_UP_PER_RUN_SECOND * bench.runTime().toSeconds());
      rig.awaitQuiet();

      rig.system().store().throttle(PARTITION_RATE, 0, 0);
      // This spends the burst that each partition starts with.
      writers.sendFor(bench.runTime().dividedBy(5));
      List<RequestResults> runs = new ArrayList<>();
      for (int round = 0; round < Bench.ROUNDS; round++) {
        runs.add(writers.sendFor(bench.runTime()));
      }
      CatchUp catchUp = rig.awaitQuiet();
      rig.system().store().throttle(0, 0, 0);

      return new Result(
          Samples.of(runs, RequestResults::perSecond),
          runs.stream().mapToLong(RequestResults::errors).sum(),
          catchUp,
          notInFeed(api, created),
          notInIndex(api, created));
    }
  }

  private static BooleanSupplier create(Api api, Set<String> created) {
    Map<String, String> incident =
        Map.of("title", "Water main burst", "capturedAt", "2025-12-31T12:00:00Z");
    return () -> {
      String code = api.post("/incidents", incident).path("code").asString();
      if (!created.add(code)) {
        throw new IllegalStateException(code + " was issued twice.");
      }
      return true;
    };
  }

  private static int notInFeed(Api api, Set<String> created) {
    Set<String> missing = new HashSet<>(created);
    JsonNode page = api.get("/changes?limit=1000");
    while (!page.path("items").isEmpty()) {
      page.path("items").forEach(event -> missing.remove(event.path("code").asString()));
      page = api.get("/changes?limit=1000&cursor=" + page.path("next").asString());
    }
    return missing.size();
  }

  private static int notInIndex(Api api, Set<String> created) {
    Set<String> missing = new HashSet<>(created);
    api.forEachItem(
        "/incidents?status=active&limit=1000",
        incident -> missing.remove(incident.path("code").asString()));
    return missing.size();
  }

  private void report(String key, String name, Result result) {
    figures.add(key + "PerSecond", name + ": incidents created a second", result.perSecond);
    figures.add(key + "Refused", "  requests refused", result.refused);
    figures
        .add(
            key + "CatchUpSeconds",
            "  feed and index catch up in, s",
            result.catchUp.relaySeconds())
        .atMost(5);
    figures.add(
        key + "QuietSeconds", "  and the consumers are done in, s", result.catchUp.quietSeconds());
    figures.add(key + "NotInFeed", "  then missing from the feed", result.notInFeed).atMost(0);
    figures
        .add(key + "NotInIndex", "  then missing from the active list", result.notInIndex)
        .atMost(0);
  }
}
