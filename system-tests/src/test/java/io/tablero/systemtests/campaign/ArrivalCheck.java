package io.tablero.systemtests.campaign;

import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Every report, alert and row is there once, unless it was deleted or has expired. */
final class ArrivalCheck extends Check {

  private final Tenant tenant;
  private final History history;

  ArrivalCheck(Tenant tenant) {
    this.tenant = tenant;
    this.history = tenant.history;
  }

  @Override
  void read() {
    checkImports();
    List<JsonNode> stored = tenant.admin.all(tenant.incidents(""));
    List<String> titles = texts(stored, "title");
    List<String> expected =
        history.titles.stream().filter(title -> !history.isDeleted(title)).toList();
    requireDistinct(List.copyOf(history.codes), "A code was issued twice");
    requireDistinct(titles, "An incident is doubled");
    requireAll(expected, titles, "An incident is lost");
    requireAll(titles, expected, "An incident should be gone");
    for (JsonNode incident : stored) {
      boolean ended = history.resolvedAlerts.contains(incident.path("title").asString());
      require(
          !ended || incident.path("status").asString().equals("resolved"),
          "An alert's end is lost",
          incident);
    }
    // Rows may have arrived after the last run.
    if (titles.stream().anyMatch(history.expiring::contains)) {
      tenant.admin.post("/api/v1/retention/run").expect(202);
    }
  }

  private void checkImports() {
    List<String> names = new ArrayList<>();
    for (JsonNode job : tenant.admin.all("/api/v1/imports?limit=1000")) {
      String name = job.path(job.hasNonNull("file") ? "file" : "id").asString();
      int rows = history.importedRows.getOrDefault(name, -1);
      names.add(name);
      require(job.path("state").asString().equals("done"), "An import is not done", job);
      require(
          job.path("created").asInt() == rows && job.path("read").asInt() == rows,
          "An import miscounted",
          job);
    }
    requireDistinct(names, "A file was imported twice");
    requireAll(history.importedRows.keySet(), names, "A file was not imported");
  }
}
