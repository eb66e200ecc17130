package io.tablero.notifications;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tablero.contracts.events.ChangeType;
import io.tablero.contracts.events.IncidentChanged;
import io.tablero.storage.Workspace;
import io.tablero.storage.Workspaces;
import io.tablero.testing.TestIssuer;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class WorkspacesTest extends ServiceFixture {

  private static final String POISON = "/api/v1/queues/notifications-events/poison";

  private final Workspace roads = Workspace.random();
  private final Workspace water = Workspace.random();

  @Override
  Workspace workspace() {
    return water;
  }

  @Test
  void equalCodesShareNoTextIdOrMailThread() throws Exception {
    Receiver both = receiver();
    Instant afterSubscribing = Instant.now().plusSeconds(3600);
    IncidentChanged created = new TestIncident("TITLE").then(ChangeType.CREATED, afterSubscribing);
    String event = JsonMapper.shared().writeValueAsString(created);

    for (Workspace workspace : List.of(roads, water)) {
      try (var unused = workspace.enter()) {
        String webhook = subscribe(both, Map.of());
        String mail = subscribeByMail("ops@example.test", Map.of());
        publish(
            JsonMapper.shared()
                .readValue(event.replace("TITLE", workspace.id()), IncidentChanged.class));

        String code = awaitLog(webhook, "delivered", 1).get(0).path("code").asString();
        awaitLog(mail, "delivered", 1);
        assertThat(admin().all(NOTIFICATIONS)).hasSize(2);
        assertThat(admin().get(NOTIFICATIONS + "/" + code).body()).contains(workspace.id());
      }
    }

    assertThat(both.titles()).containsExactly(roads.id(), water.id());
    assertThat(both.requests()).extracting(Receiver.Request::id).doesNotHaveDuplicates();
    for (String header : List.of("Message-ID", "References")) {
      assertThat(SMTP.received.get(0).getHeader(header))
          .isNotEqualTo(SMTP.received.get(1).getHeader(header));
    }
  }

  /** Seventeen subscribers may hold 136 threads, and the first has the code of water's own. */
  @Test
  void aWorkspaceWhoseSubscribersAllHangLeavesThreadsForAnother() {
    Receiver hanging = receiver();
    hanging.hang();
    try (var unused = roads.enter()) {
      IntStream.range(0, 130).forEach(number -> subscribe(hanging, Map.of()));
      publish(TestIncident.created("to them all"));
    }
    await().until(() -> hanging.requests().size() == 128);

    String subscription = subscribe(receiver(), Map.of());
    publish(TestIncident.created("behind them all"));

    awaitLog(subscription, "delivered", 1);
    assertThat(hanging.requests()).hasSize(128);
    hanging.release();
    awaitQuiet();
  }

  @Test
  void aLostNoticeThatTurnsToPoisonShowsNoContentAndKeepsTheFeedUntilItIsReplayed() {
    Receiver receiver = receiver();
    subscribe(receiver, Map.of());
    publish(TestIncident.created("announced"));
    awaitQuiet();
    INCIDENTS.answerFeedWith(400);
    INCIDENTS.append(List.of(TestIncident.created("lost")));

    sweepUntil(() -> !admin.all(POISON).isEmpty());

    assertThat(admin.all(POISON))
        .singleElement()
        .satisfies(
            message -> {
              assertThat(message.path("workspace").asString()).isEqualTo(water.id());
              assertThat(message.path("body").asString()).isEmpty();
            });
    assertThat(handledThrough()).isEqualTo(1);

    INCIDENTS.answerFeedWith(200);
    admin.post(POISON + "/replay").expect(200);
    awaitQuiet();
    assertThat(receiver.titles()).containsExactly("announced", "lost");
    assertThat(handledThrough()).isEqualTo(2);
  }

  @Test
  void aLateNoticeForADeletedWorkspaceIsDropped() {
    Receiver receiver = receiver();
    subscribe(receiver, Map.of());
    TestIssuer.shared().deleteWorkspace(water.id());
    sweepUntil(
        () ->
            TABLES.state().workspaces().stream()
                .filter(entry -> entry.workspace().equals(water))
                .anyMatch(entry -> entry.state() == Workspaces.State.DELETED));

    publish(TestIncident.created("late"));

    awaitQuiet();
    assertThat(receiver.requests()).isEmpty();
    assertThat(admin.all(POISON)).isEmpty();
  }

  @Test
  void theQueuesAreForTheAdminsOfDefault() {
    admin().get("/api/v1/queues").expect(403);
    admin().get(POISON).expect(403);
    admin().post(POISON + "/replay").expect(403);
    admin().delete(POISON).expect(403);
  }

  private static long handledThrough() {
    return as("service")
        .get("/internal/feed-checkpoints")
        .expect(200)
        .json()
        .at("/0/handledThrough")
        .asLong();
  }
}
