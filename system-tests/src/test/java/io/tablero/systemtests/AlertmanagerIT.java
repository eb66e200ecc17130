package io.tablero.systemtests;

import static io.tablero.systemtests.RunningSystem.PROCESSES;
import static io.tablero.systemtests.RunningSystem.admin;
import static io.tablero.systemtests.RunningSystem.newUser;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

/** A real Alertmanager. {@code -Dstorm=3000} gives the storm its full size. */
@ExtendWith(RunningSystem.class)
class AlertmanagerIT {

  private static final int STORM = Integer.getInteger("storm", 300);

  /** Enough to take even the short storm past 1 MiB. */
  private static final String DESCRIPTION = "x".repeat(1_200_000 / STORM + 400);

  /** A day that no other test writes to. */
  private static final LocalDate DAY = LocalDate.of(2014, 5, 6);

  private static final Instant START = DAY.atStartOfDay().toInstant(ZoneOffset.UTC);

  private static final String CONFIGURATION =
      """
      route:
        receiver: tablero
        group_by: [alertname]
        group_wait: 1s
        group_interval: 1s
        repeat_interval: 1h
      receivers:
        - name: tablero
          webhook_configs:
            - url: %s
              send_resolved: true
              http_config:
                authorization:
                  credentials: %s
      """;

  @Test
  void opensWorsensAndResolvesIncidentsThroughAStormAndACrash() throws IOException {
    try (var alertmanager =
        new Alertmanager(
            Path.of("target/alertmanager").toAbsolutePath(),
            CONFIGURATION.formatted(
                PROCESSES.url().resolve(Alerts.ROUTE), newUser("responder").key()))) {
      Map<String, Object> warning = alert("Disk", Map.of("severity", "warning"), Map.of());
      alertmanager.send(List.of(warning, alert("Lag", Map.of(), Map.of("severity", "low"))));
      awaitIncidents("Disk", List.of("medium open"));
      awaitIncidents("Lag", List.of("low open"));

      List<Map<String, Object>> storm =
          IntStream.range(0, STORM)
              .mapToObj(
                  n ->
                      alert(
                          "Down",
                          Map.of("instance", "web-" + n),
                          Map.of("description", DESCRIPTION)))
              .toList();
      alertmanager.send(storm);
      await().pollInterval(Duration.ofMillis(20)).until(() -> count("Down") > 100);
      RunningSystem.crash(RunningSystem.FIRST_INSTANCE, RunningSystem.SECOND_INSTANCE);
      assertThat(
              await()
                  .until(() -> admin().get(list("Down")), reply -> reply.status() == 503)
                  .text("detail"))
          .contains("incidents-service");

      // A label is part of the fingerprint, so this is another alert. An annotation is not, and
      // travels once something else in its group changes.
      alertmanager.send(
          List.of(
              ended(warning),
              alert("Disk", Map.of("severity", "critical"), Map.of()),
              alert("Lag", Map.of(), Map.of("severity", "page")),
              alert("Lag", Map.of("replica", "2"), Map.of("severity", "low"))));
      await().until(alertmanager::hasFailed);

      // Both instances come back by themselves.
      awaitIncidents("Disk", List.of("medium resolved", "critical open"));
      awaitIncidents("Lag", List.of("critical open", "low open"));
      awaitIncidents("Down", Collections.nCopies(STORM, "medium open"));

      alertmanager.send(storm.stream().map(AlertmanagerIT::ended).toList());
      awaitIncidents("Down", Collections.nCopies(STORM, "medium resolved"));
      assertThat(admin().all(list("Down")))
          .extracting(incident -> incident.path("version").asInt())
          .containsOnly(2);
    }
  }

  private static Map<String, Object> alert(
      String name, Map<String, String> labels, Map<String, String> annotations) {
    Map<String, String> named = new HashMap<>(labels);
    named.put("alertname", name);
    Instant end = Instant.now().plus(Duration.ofHours(1));
    return Map.of("labels", named, "annotations", annotations, "startsAt", START, "endsAt", end);
  }

  private static Map<String, Object> ended(Map<String, Object> alert) {
    Map<String, Object> ended = new HashMap<>(alert);
    ended.put("endsAt", Instant.now());
    return ended;
  }

  private static int count(String name) {
    return admin().get(list(name)).json().path("items").size();
  }

  private static void awaitIncidents(String name, List<String> expected) {
    await()
        .atMost(Duration.ofMinutes(3))
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(200 + expected.size()))
        .ignoreExceptions()
        .untilAsserted(
            () ->
                assertThat(admin().all(list(name)))
                    .map(AlertmanagerIT::state)
                    .containsExactlyInAnyOrderElementsOf(expected));
  }

  private static String state(JsonNode incident) {
    return incident.path("severity").asString() + " " + incident.path("status").asString();
  }

  private static String list(String name) {
    return "/api/v1/incidents?limit=1000&from=%s&to=%s&category=%s".formatted(DAY, DAY, name);
  }
}
