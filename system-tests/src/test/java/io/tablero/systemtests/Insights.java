package io.tablero.systemtests;

import static io.tablero.systemtests.RunningSystem.admin;

import java.util.Map;
import tools.jackson.databind.JsonNode;

/** What insights-service tells the administrator. */
final class Insights {
  static final String STATUS = "/api/v1/insights/status";

  private Insights() {}

  static JsonNode search(Map<String, Object> filters) {
    return admin().post("/api/v1/insights/incidents/search", filters).expect(200).json();
  }

  static boolean caughtUp() {
    return admin().get(STATUS).expect(200).json().path("caughtUp").asBoolean();
  }
}
