package io.tablero.systemtests.campaign;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;

/** Every acknowledged change is in its timeline once, and no refused one is. */
final class TimelineCheck extends Check {

  private final Tenant tenant;
  private final History history;

  TimelineCheck(Tenant tenant) {
    this.tenant = tenant;
    this.history = tenant.history;
  }

  @Override
  void read() {
    Map<String, String> entries = new ConcurrentHashMap<>();
    tenant.admin.all(tenant.incidents("")).parallelStream()
        .filter(incident -> !incident.hasNonNull("externalId"))
        .forEach(incident -> readTimeline(incident, entries));
    for (History.Acknowledged change : history.changes) {
      String entry = entries.get(change.code() + " v" + change.version());
      require(
          history.deleted.contains(change.code())
              || (entry != null && entry.contains(change.mark())),
          "An acknowledged change is lost",
          change);
    }
    List<String> written = entries.values().stream().flatMap(Marks::in).toList();
    requireDistinct(written, "A retried change is doubled");
    Set<String> refused = Set.copyOf(history.refusedMarks);
    written.forEach(mark -> require(!refused.contains(mark), "A refused change was applied", mark));
  }

  private void readTimeline(JsonNode incident, Map<String, String> entries) {
    String code = incident.path("code").asString();
    List<JsonNode> timeline =
        tenant.admin.all("/api/v1/incidents/" + code + "/timeline?limit=1000");
    require(timeline.size() == incident.path("version").asInt(), "A timeline has a gap", code);
    Map<String, JsonNode> latest = new HashMap<>();
    for (JsonNode entry : timeline) {
      String mark = entry.at("/changes/description/to").asString(entry.path("text").asString(""));
      entries.put(
          code + " v" + entry.path("version").asInt(), entry.path("type").asString() + " " + mark);
      entry.path("changes").forEachEntry((field, change) -> latest.put(field, change.path("to")));
    }
    // A lost update would leave an older value in the row, under a timeline that is whole.
    latest.forEach(
        (field, value) ->
            require(
                incident.path(field).equals(value),
                "A field is not its timeline's last",
                code + " " + field));
  }
}
