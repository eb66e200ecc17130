package io.tablero.systemtests.campaign;

import io.tablero.systemtests.ChangeReader.Change;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * The feed, the indexes and insights agree with the table. Imported rows are checked by the last.
 */
final class CopiesCheck extends Check {

  private final Tenant tenant;

  CopiesCheck(Tenant tenant) {
    this.tenant = tenant;
  }

  @Override
  void read() {
    List<JsonNode> stored = tenant.admin.all(tenant.incidents(""));
    checkFeed(stored);
    String me = tenant.admin.get("/api/v1/users/me").expect(200).text("code");
    compare(
        stored.stream().filter(one -> one.path("status").asString().matches("open|acknowledged")),
        tenant.admin.all(tenant.incidents("&status=active")),
        "The active index differs from the table");
    compare(
        stored.stream().filter(one -> one.path("assignee").asString("").equals(me)),
        tenant.admin.all(tenant.incidents("&assignee=me")),
        "The assignee index differs from the table");
    compare(stored.stream(), foundByInsights(), "Insights differ from the table");
  }

  private void checkFeed(List<JsonNode> stored) {
    List<Change> feed = tenant.feed.changes();
    List<String> versions =
        stored.stream()
            .filter(incident -> !incident.hasNonNull("externalId"))
            .flatMap(
                incident ->
                    IntStream.rangeClosed(1, incident.path("version").asInt())
                        .mapToObj(version -> incident.path("code").asString() + " v" + version))
            .toList();
    requireAll(versions, feed.stream().map(Change::name).toList(), "The feed lacks a change");
    requireAll(
        tenant.history.deleted,
        feed.stream()
            .filter(change -> change.type().equals("incident.deleted"))
            .map(Change::code)
            .toList(),
        "The feed lacks a deletion");
  }

  private void compare(Stream<JsonNode> table, List<JsonNode> copy, String breach) {
    List<JsonNode> expected = table.toList();
    requireAll(expected, copy, breach);
    requireAll(copy, expected, breach);
    requireDistinct(copy, breach);
  }

  private List<JsonNode> foundByInsights() {
    Map<String, Object> search = new HashMap<>(Map.of("limit", 1000));
    List<JsonNode> found = new ArrayList<>();
    while (true) {
      JsonNode page =
          tenant.admin.post("/api/v1/insights/incidents/search", search).expect(200).json();
      page.path("items").forEach(found::add);
      if (!page.hasNonNull("next")) {
        return found;
      }
      search.put("cursor", page.path("next").asString());
    }
  }
}
