package io.tablero.systemtests;

import static io.tablero.systemtests.RunningSystem.HOME;
import static io.tablero.systemtests.RunningSystem.PROCESSES;
import static io.tablero.systemtests.RunningSystem.anonymous;
import static io.tablero.systemtests.RunningSystem.newWorkspaceKey;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import io.tablero.systemtests.RunningSystem.Outcome;
import io.tablero.systemtests.RunningSystem.User;
import io.tablero.testing.Api;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.Execution;
import tools.jackson.databind.JsonNode;

/** From a real Alertmanager to a real ntfy server, and back by the notification's button. */
@ExtendWith(RunningSystem.class)
@Order(RunOrder.WAITING)
class OnCallIT {
  private static final Path FOLDER = Path.of("target/on-call").toAbsolutePath();

  private static final String RECEIVERS =
      """
      route:
        receiver: webhook
        group_by: [alertname]
        group_wait: 0s
        routes:
          - matchers: [alertname = ByEvents]
            receiver: events
      receivers:
        - name: webhook
          webhook_configs:
            - url: %1$s/api/v1/alerts/alertmanager
              http_config:
                authorization:
                  credentials: %2$s
        - name: events
          pagerduty_configs:
            - url: %1$s/v2/enqueue
              routing_key: %2$s
              severity: '{{ or .CommonLabels.severity "error" }}'
              details: { team: '{{ .CommonLabels.team }}' }
      """;

  private static final String SCHEDULE =
      """
      {"name": "Primary", "zone": "Europe/Madrid",
       "layers": [{"users": ["%s"], "start": "2020-01-06T09:00", "every": "P7D"}]}
      """;

  private static final String POLICY =
      """
      {"name": "Databases", "match": {"minSeverity": "critical", "attributes": {"team": "db"}},
       "steps": [{"targets": [{"schedule": "%s"}], "waitMinutes": 1},
                 {"targets": [{"user": "%s"}], "waitMinutes": 10000}]}
      """;

  private static Ntfy ntfy;

  @BeforeAll
  static void startNtfy() throws IOException {
    ntfy = new Ntfy(FOLDER);
  }

  @AfterAll
  static void stopNtfy() {
    ntfy.close();
  }

  @Test
  @Execution(CONCURRENT)
  void theButtonOfThePersonOnCallAcknowledgesAndTheSecondStepNeverFires() throws IOException {
    Api admin = anonymous().as(newWorkspaceKey("databases"));
    String onCall = responder(admin, "on-call");
    String schedule =
        admin.post("/api/v1/schedules", SCHEDULE.formatted(onCall)).expect(201).text("code");
    admin
        .post("/api/v1/policies", POLICY.formatted(schedule, responder(admin, "second")))
        .expect(201);
    String key =
        admin.post("/api/v1/integrations", Map.of("name", "prometheus")).expect(201).text("key");
    List<String> answered = List.of("ByWebhook", "ByEvents");

    try (var alertmanager = new Alertmanager(FOLDER, RECEIVERS.formatted(PROCESSES.url(), key))) {
      for (String name : answered) {
        alertmanager.send(List.of(alert(name)));
        JsonNode page = awaitPage("on-call", name);
        assertThat(page.path("priority").asInt()).isEqualTo(5);
        Ntfy.press("Acknowledge", page);
      }
      // Its second step is due after theirs would have been.
      alertmanager.send(List.of(alert("Ignored")));
      awaitPage("second", "Ignored");
    }

    assertThat(ntfy.messages("on-call")).hasSize(3);
    assertThat(ntfy.messages("second")).hasSize(1);
    assertThat(admin.all("/api/v1/incidents?status=acknowledged"))
        .hasSameSizeAs(answered)
        .allSatisfy(
            incident -> {
              assertThat(incident.path("assignee").asString()).isEqualTo(onCall);
              JsonNode escalation =
                  admin.get("/api/v1/escalations/" + incident.path("code").asString()).json();
              assertThat(escalation.path("state").asString()).isEqualTo("acknowledged");
              assertThat(escalation.path("pages").values())
                  .map(page -> page.path("user").asString() + " " + page.path("state").asString())
                  .containsExactly(onCall + " delivered");
            });
  }

  /** The first block starts the system and sets three variables, which here name the test's own. */
  @Test
  @Execution(CONCURRENT)
  void theManualsCommandsEndInAPage() throws Exception {
    List<String> blocks = GuideIT.blocks(Files.readString(HOME.resolve("docs/on-call.md")), "sh");
    String commands = String.join("", blocks.subList(1, blocks.size()));
    assertThat(commands).doesNotContain("://");
    assertThat(String.join("", blocks).lines().filter(line -> !line.startsWith(" ")))
        .hasSizeLessThanOrEqualTo(10);
    String key = newWorkspaceKey("manual");
    String variables =
        "API=%s/api/v1 KEY=%s TOPIC=%s\n".formatted(PROCESSES.url(), key, ntfy.url("manual"));

    Outcome outcome = RunningSystem.run(new ProcessBuilder("sh", "-euc", variables + commands));

    assertThat(outcome.exitStatus()).as(outcome.out() + outcome.err()).isZero();
    Ntfy.press("Acknowledge", awaitPage("manual", "Disk almost full"));
    assertThat(anonymous().as(key).all("/api/v1/incidents"))
        .map(incident -> incident.path("status").asString())
        .containsExactly("acknowledged");
  }

  /** The code of a new user, who is paged at this topic. */
  private static String responder(Api admin, String topic) {
    User user = RunningSystem.newUser(admin, "responder");
    user.api()
        .post("/api/v1/contacts", Map.of("channel", "ntfy", "target", ntfy.url(topic)))
        .expect(201);
    return user.code();
  }

  private static Map<String, Object> alert(String name) {
    return Map.of("labels", Map.of("alertname", name, "severity", "critical", "team", "db"));
  }

  private static JsonNode awaitPage(String topic, String title) {
    return await("a page about " + title + " at " + topic)
        .until(
            () ->
                ntfy.messages(topic).stream()
                    .filter(message -> message.path("title").asString().contains(title))
                    .toList(),
            pages -> !pages.isEmpty())
        .get(0);
  }
}
