package io.tablero.perf.cost;

import io.tablero.loader.generate.SeedFile;
import io.tablero.perf.Benchmark;
import io.tablero.perf.figures.Figures;
import io.tablero.perf.figures.RequestResults;
import io.tablero.perf.page.PageReceiver;
import io.tablero.perf.page.Teams;
import io.tablero.perf.rig.Api;
import io.tablero.perf.rig.Bench;
import io.tablero.perf.rig.Rig;
import io.tablero.perf.rig.Subscriber;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Storage operations for each kind of work, by the store's counters, with all that follows it. */
public record CostBenchmark(Bench bench, Figures figures) implements Benchmark {

  private static final int REQUESTS = 50;
  private static final int IMPORTED_THOUSANDS = 10;

  /** So that the relay takes each change alone, which is the dearest case. */
  private static final int PAUSE_MILLIS = 60;

  private interface Work {
    void run(int index) throws InterruptedException;
  }

  /** {@code all} counts the requests to queues and blobs too. */
  private record Usage(long all, long requests, long written, long scanned) {
    static Usage of(Rig rig) throws InterruptedException {
      rig.awaitQuiet();
      return new Usage(
          rig.system().store().requests(),
          rig.storeCount("pointReads") + rig.storeCount("queries") + rig.storeCount("commits"),
          rig.storeCount("written"),
          rig.storeCount("scanned"));
    }
  }

  @Override
  public void run() throws IOException, InterruptedException {
    try (Rig rig = bench.empty(Map.of("TABLERO_WEBHOOK_ALLOW", "127.0.0.1"))) {
      Usage empty = Usage.of(rig);
      rig.load(SeedFile.of(IMPORTED_THOUSANDS * 1000L));
      report("import", "Import 1,000 rows", empty, Usage.of(rig), IMPORTED_THOUSANDS);
      each(rig, "idle", "Background, in the time of one request", index -> {});
      incidents(rig);
      expire(rig, "expireImported", "Expire 1,000 imported incidents", 1, 1000);
      expire(rig, "expire", "Expire another incident", 0, 1);
      notifications(rig);
      each(
          rig,
          "workspace",
          "Create a workspace and its first incident",
          index -> rig.newWorkspace("team-" + index).createIncident());
    }
  }

  private void incidents(Rig rig) throws InterruptedException {
    Api api = rig.admin();
    List<String> paths = new ArrayList<>();
    each(rig, "create", "Create", index -> paths.add("/incidents/" + api.createIncident()));
    each(rig, "lookup", "Look up", index -> api.get(paths.get(index)));
    each(rig, "list", "List 50", index -> api.get("/incidents"));
    each(rig, "active", "List 50 active", index -> api.get("/incidents?status=active"));
    Map<String, String> comment = Map.of("text", "On it");
    each(rig, "comment", "Comment", index -> api.post(paths.get(index) + "/comments", comment));
    each(rig, "resolve", "Resolve", index -> api.post(paths.get(index) + "/resolve", Map.of()));
  }

  private void expire(Rig rig, String key, String label, int days, int unit)
      throws InterruptedException {
    Map<String, Integer> policy = Map.of("incidentDays", days);
    double incidents = rig.admin().post("/retention/preview", policy).path("incidents").asInt();
    Usage before = Usage.of(rig);
    rig.admin().send("PUT", "/retention", policy);
    rig.admin().post("/retention/run", Map.of());
    report(key, label, before, Usage.of(rig), incidents / unit);
  }

  private void notifications(Rig rig) throws IOException, InterruptedException {
    try (var contacts = new PageReceiver()) {
      var teams = new Teams(rig, REQUESTS / Teams.PAGES_A_MINUTE, List.of(contacts));
      each(
          rig,
          "page",
          "Alert, page and acknowledge",
          index -> {
            String code = teams.alert(1, "critical").get(0);
            contacts.awaitPage(code);
            rig.admin().post("/incidents/" + code + "/acknowledge", Map.of());
          });
    }
    try (Subscriber subscriber = Subscriber.prompt(rig.admin())) {
      each(
          rig,
          "webhook",
          "Create, with policies and a subscriber",
          index -> subscriber.timeNewIncident(new RequestResults()));
    }
  }

  private void each(Rig rig, String key, String label, Work work) throws InterruptedException {
    Usage before = Usage.of(rig);
    for (int index = 0; index < REQUESTS; index++) {
      work.run(index);
      Thread.sleep(PAUSE_MILLIS);
    }
    report(key, label, before, Usage.of(rig), REQUESTS);
  }

  private void report(String key, String label, Usage before, Usage after, double count) {
    figures.add(key + "All", label + ": requests", (after.all - before.all) / count);
    figures.add(key + "Requests", "  to tables", (after.requests - before.requests) / count);
    figures.add(key + "Written", "  entities written", (after.written - before.written) / count);
    figures.add(key + "Scanned", "  entities scanned", (after.scanned - before.scanned) / count);
  }
}
