package io.tablero.perf.page;

import io.tablero.perf.rig.Api;
import io.tablero.perf.rig.Rig;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import tools.jackson.databind.JsonNode;

/**
 * Teams with a policy each, to which alerts are routed by label. A contact gets only five pages a
 * minute, so it takes many teams to time many pages.
 */
public final class Teams {
  public static final int PAGES_A_MINUTE = 5;
  static final int WAIT_MINUTES = 1;

  private static final int UNTIL_AFTER_THE_RUN = 10_000;

  private final Rig rig;
  private final Api sender;
  private final List<String> names = new ArrayList<>();
  private int turn;

  /** Each step of a team's policy pages a user of its own, at the next of these receivers. */
  public Teams(Rig rig, int count, List<PageReceiver> steps) {
    this.rig = rig;
    String integration = UUID.randomUUID().toString();
    this.sender =
        rig.as(
            rig.admin().post("/integrations", Map.of("name", integration)).path("key").asString());
    for (int number = 0; number < count; number++) {
      names.add(integration + "-" + number);
      createPolicy(names.get(number), steps);
    }
  }

  /** Posts one group of new alerts for the teams in turn. A large group's reply has no codes. */
  public List<String> alert(int count, String severity) {
    List<Map<String, Object>> alerts = new ArrayList<>();
    for (int sent = 0; sent < count; sent++, turn++) {
      Map<String, String> labels =
          Map.of(
              "alertname",
              "DiskFull",
              "instance",
              "db-" + turn,
              "severity",
              severity,
              "team",
              names.get(turn % names.size()));
      alerts.add(Map.of("status", "firing", "labels", labels, "startsAt", Instant.now()));
    }
    JsonNode reply = sender.post("/alerts/alertmanager", Map.of("version", "4", "alerts", alerts));
    return reply.path("alerts").valueStream().map(alert -> alert.path("code").asString()).toList();
  }

  private void createPolicy(String team, List<PageReceiver> receivers) {
    List<Map<String, Object>> steps = new ArrayList<>();
    for (PageReceiver receiver : receivers) {
      Rig.User user = rig.newUser("responder");
      rig.as(user.key()).post("/contacts", Map.of("channel", "webhook", "target", receiver.url()));
      int wait = steps.size() + 1 < receivers.size() ? WAIT_MINUTES : UNTIL_AFTER_THE_RUN;
      steps.add(Map.of("targets", List.of(Map.of("user", user.code())), "waitMinutes", wait));
    }
    Map<String, Object> match = Map.of("attributes", Map.of("team", team));
    rig.admin().post("/policies", Map.of("name", team, "match", match, "steps", steps));
  }
}
