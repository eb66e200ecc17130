package io.tablero.notifications;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablero.contracts.events.ImportEnded;
import io.tablero.contracts.events.ImportNotice;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class ImportEventsTest extends ServiceFixture {

  @Test
  void aSubscriberGetsOneNotificationOfEachImportThatItAskedForWhateverItsMatch() throws Exception {
    Receiver both = receiver();
    Receiver neither = receiver();
    List<String> events = List.of("import.finished", "import.failed");
    String subscription = subscribe(both, Map.of("events", events, "minSeverity", "critical"));
    subscribe(neither, Map.of());
    subscribeByMail("ops@example.test", Map.of("events", List.of("import.failed")));
    var finished = ImportEnded.of(notice("IMP-20261225-000001", "done", null));
    ImportNotice failed = notice("IMP-20261225-000002", "failed", "No header.");

    publish(finished, finished);
    // As an earlier release queued it.
    QUEUES.events().send("import " + JsonMapper.shared().writeValueAsString(failed));

    awaitLog(subscription, "delivered", 2);
    awaitQuiet();
    // Delivery is at least once, so a repeat may be sent again, under the same id.
    assertThat(both.requests().stream().map(Receiver.Request::body).distinct())
        .map(body -> JsonMapper.shared().readTree(body))
        .map(
            body ->
                body.path("type").asString()
                    + " "
                    + body.at("/data/file").asString()
                    + " "
                    + body.path("url").asString())
        .containsExactlyInAnyOrder(
            "import.finished desk/may.csv https://example.test/tablero/imports/IMP-20261225-000001",
            "import.failed desk/may.csv https://example.test/tablero/imports/IMP-20261225-000002");
    assertThat(log(subscription, "delivered"))
        .hasSize(2)
        .allMatch(entry -> entry.path("incident").isNull());
    assertThat(neither.requests()).isEmpty();
    assertThat(SMTP.received).hasSize(1);
    assertThat(SMTP.received.get(0).getSubject())
        .isEqualTo("Tablero: Import IMP-20261225-000002 of desk/may.csv failed: No header.");
  }

  private static ImportNotice notice(String id, String state, String error) {
    return new ImportNotice(id, state, "desk/may.csv", false, 3, 2, 0, 0, 1, error, Instant.now());
  }
}
