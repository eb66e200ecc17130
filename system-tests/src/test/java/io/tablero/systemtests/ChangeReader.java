package io.tablero.systemtests;

import io.tablero.testing.Api;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** A client of the change feed, which keeps its place as a real one would. */
public final class ChangeReader {
  private final List<Change> changes = new ArrayList<>();
  private final Api api;
  private String cursor;

  /** An entry of the feed. What it lacks is empty. */
  public record Change(String type, String code, int version, String actor, String severity) {
    public String name() {
      return code + " v" + version;
    }
  }

  /** Starts at the present end of that client's feed. */
  public ChangeReader(Api api) {
    this.api = api;
    this.cursor = api.get("/api/v1/changes?latest=true").expect(200).text("next");
  }

  static ChangeReader fromNow() {
    return new ChangeReader(RunningSystem.admin());
  }

  /** Reads to the end of the feed, and returns each change so far. */
  public List<Change> changes() {
    JsonNode page;
    do {
      page = api.get("/api/v1/changes?limit=1000&cursor=" + cursor).expect(200).json();
      for (JsonNode item : page.path("items")) {
        changes.add(
            new Change(
                item.path("type").asString(),
                item.path("code").asString(""),
                item.path("version").asInt(0),
                item.path("actor").asString(),
                item.at("/incident/severity").asString("")));
      }
      cursor = page.required("next").asString();
    } while (!page.path("items").isEmpty());
    return List.copyOf(changes);
  }

  /** The same, as "CODE vVERSION". */
  public List<String> catchUp() {
    return changes().stream().map(Change::name).toList();
  }

  /** Names a change, or the state of an incident that one led to. */
  public static String name(JsonNode change) {
    return change.path("code").asString() + " v" + change.path("version").asString();
  }
}
