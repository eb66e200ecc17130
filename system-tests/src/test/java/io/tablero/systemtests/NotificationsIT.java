package io.tablero.systemtests;

import static io.tablero.systemtests.RunningSystem.PROCESSES;
import static io.tablero.systemtests.RunningSystem.admin;
import static io.tablero.systemtests.RunningSystem.tablero;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tablero.launcher.system.LocalSystem;
import io.tablero.launcher.system.Settings;
import io.tablero.loader.generate.SeedFile;
import io.tablero.testing.Api;
import io.tablero.testing.Together;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** For the full size, add {@code -Dnotifications.events=10000 -Dnotifications.rows=1000000}. */
@ExtendWith(RunningSystem.class)
class NotificationsIT {

  private static final int EVENTS = Integer.getInteger("notifications.events", 200);
  private static final int ROWS = Integer.getInteger("notifications.rows", 200);
  private static final Duration TIMEOUT = Duration.ofSeconds(90 + EVENTS / 100);
  private static final int WRITERS = 10;
  private static final String SERVICE = "notifications-service";
  private static final String WORKER = "notifications-worker-2";
  private static final String AUTOSCALER = "autoscaler";

  private final Set<String> created = ConcurrentHashMap.newKeySet();
  private final Set<String> critical = ConcurrentHashMap.newKeySet();

  /** One story, so that the timers run while the worker is killed. */
  @Test
  void everyEventAndTimerOutlivesAStoppedServiceAndAKilledWorker() throws Exception {
    try (var escalated =
        new Subscriber(
            Map.of(
                "events",
                List.of("incident.escalated"),
                "escalateAfterMinutes",
                1,
                "category",
                "timed"))) {

      String ignored = deliverThroughCrashes();

      await().atMost(TIMEOUT).until(() -> !escalated.incidents().isEmpty());
      assertThat(escalated.incidents()).containsExactly(ignored);
    }
  }

  @Test
  void aNewIncidentWakesTheService() throws Exception {
    String key = Files.readString(PROCESSES.settings().state().resolve("metrics.key")).strip();

    create("wakes", "low");

    await()
        .untilAsserted(
            () ->
                assertThat(
                        Api.at(PROCESSES.url(SERVICE)).as(key).get("/actuator/prometheus").body())
                    .contains("status=\"204\",uri=\"/internal/wake-ups\""));
  }

  @Test
  void anImportNotifiesNobody(@TempDir Path folder) throws Exception {
    String file = folder.resolve("incidents.csv").toString();
    SeedFile.of(ROWS).withSeed(4).writeTo(Path.of(file));
    try (var subscriber =
        new Subscriber(
            Map.of(
                "events", List.of("incident.created", "incident.updated", "incident.assigned")))) {
      var imported = tablero("import", file, "--source", "notifications", "--json");
      assertThat(imported.out())
          .as(imported.err())
          .containsPattern("\"created\" ?: ?" + ROWS + "\\b");
      String marker = create("after the import", "low");

      await()
          .until(
              () -> subscriber.incidents().contains(marker) && length("notifications-events") == 0);

      assertThat(subscriber.log())
          .extracting(entry -> entry.path("incident").asString())
          .containsExactly(marker);
    }
  }

  @Test
  void anAlertThatGetsWorseIsHeardAndItsDeletionLeavesNoTextInTheLog() throws Exception {
    try (var urgent = new Subscriber(Map.of("category", "gas", "minSeverity", "critical"))) {
      Map<String, String> alert =
          new HashMap<>(
              Map.of(
                  "title",
                  "Smell of gas",
                  "category",
                  "gas ",
                  "severity",
                  "low",
                  "dedupKey",
                  "worsens"));
      String code = admin().post("/api/v1/incidents", alert).expect(201).text("code");
      alert.put("severity", "critical");
      admin().post("/api/v1/incidents", alert).expect(200);

      await().until(() -> urgent.incidents().contains(code));
      String entry = "/api/v1/notifications/" + urgent.log().get(0).path("messageId").asString();
      assertThat(admin().get(entry).body()).contains("Smell of gas", "/incidents/" + code);

      admin().delete("/api/v1/incidents/" + code).expect(204);
      await().until(() -> !admin().get(entry).expect(200).body().contains("Smell of gas"));
    }
  }

  /** Returns the incident that is left to escalate. */
  private String deliverThroughCrashes() throws Exception {
    String ignored;
    try (var all = new Subscriber(Map.of("category", "flood"));
        var urgent = new Subscriber(Map.of("category", "flood", "minSeverity", "critical"))) {
      PROCESSES.stop(SERVICE);
      flood(() -> {});
      startWithTwoWorkers();
      await().until(() -> workers() == 2);
      assertThat(tablero("status").out()).contains(WORKER, "Notification queue", "2 (2 to 3,");

      // Behind a backlog, a timer would be due before it is set.
      await().atMost(TIMEOUT).until(() -> length("notifications-events") == 0);
      admin().post("/api/v1/incidents/" + create("timed", "high") + "/acknowledge").expect(200);
      ignored = create("timed", "high");
      await().until(() -> length("notifications-events") == 0);

      long killed = PROCESSES.pid(WORKER);
      flood(() -> PROCESSES.kill(WORKER));
      await("a new worker").ignoreExceptions().until(() -> PROCESSES.pid(WORKER) != killed);

      await()
          .atMost(TIMEOUT)
          .until(
              () ->
                  all.incidents().size() >= EVENTS && urgent.incidents().size() >= critical.size());
      await()
          .atMost(TIMEOUT)
          .pollInterval(Duration.ofSeconds(1))
          .until(
              () ->
                  all.log().stream()
                      .allMatch(entry -> entry.path("state").asString().equals("delivered")));
      assertThat(all.incidents()).isEqualTo(created).hasSize(EVENTS);
      assertThat(urgent.incidents()).isEqualTo(critical);
      assertThat(all.ids()).allMatch(ids -> ids.size() == 1);
      assertThat(urgent.ids()).allMatch(ids -> ids.size() == 1);
      assertThat(all.log()).hasSize(EVENTS);
    } finally {
      PROCESSES.stop(AUTOSCALER);
      PROCESSES.up();
    }
    await("the usual policy to retire the worker")
        .until(() -> PROCESSES.notificationWorkers().size() == 1);
    return ignored;
  }

  /** Creates half of the incidents, with the failure halfway. */
  private void flood(Runnable failure) {
    var count = new AtomicInteger();
    Together.run(
        WRITERS,
        writer -> {
          for (int number = count.getAndIncrement();
              number < EVENTS / 2;
              number = count.getAndIncrement()) {
            if (number == EVENTS / 4) {
              failure.run();
            }
            String code = create("flood", number % 5 == 0 ? "critical" : "low");
            created.add(code);
            if (number % 5 == 0) {
              critical.add(code);
            }
          }
          return writer;
        });
  }

  /** Repeats the request through an outage, as a careful client does. */
  private static String create(String category, String severity) {
    Api client = admin().with("Idempotency-Key", UUID.randomUUID().toString());
    Map<String, String> incident =
        Map.of("title", "Water main burst", "category", category, "severity", severity);
    return await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .until(() -> client.post("/api/v1/incidents", incident), reply -> reply.status() != 503)
        .expect(201)
        .text("code");
  }

  /** The notify benchmark shows a backlog calling for workers. Here the range does. */
  private static void startWithTwoWorkers() {
    Map<String, String> environment = new HashMap<>(PROCESSES.settings().environment());
    environment.put("TABLERO_AUTOSCALE_MIN", "2");
    PROCESSES.stop(AUTOSCALER);
    new LocalSystem(new Settings(RunningSystem.HOME, environment), message -> {}).up();
  }

  private static int workers() {
    return admin().get("/api/v1/queues").expect(200).json().path("workers").size();
  }

  private static long length(String queue) {
    return admin()
        .get("/api/v1/queues")
        .expect(200)
        .json()
        .path("queues")
        .valueStream()
        .filter(entry -> entry.path("name").asString().equals(queue))
        .findFirst()
        .orElseThrow()
        .path("length")
        .asLong();
  }
}
