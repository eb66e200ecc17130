package io.tablero.notifications;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.standardwebhooks.Webhook;
import io.tablero.contracts.events.ChangeType;
import io.tablero.contracts.events.Event;
import io.tablero.contracts.events.FeedNotice;
import io.tablero.contracts.events.IncidentChanged;
import io.tablero.contracts.events.RangeChanged;
import io.tablero.contracts.incidents.Severity;
import io.tablero.storage.Filter;
import io.tablero.testing.Api;
import io.tablero.testing.TestIssuer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class DeliveryTest extends ServiceFixture {

  @Test
  void aWebhookVerifiesWithTheStandardsOwnLibrary() throws Exception {
    Receiver receiver = receiver();
    Api.Reply subscription = admin.post(SUBSCRIPTIONS, webhook(receiver, Map.of())).expect(201);
    IncidentChanged event =
        new TestIncident("Fuga de agua 💧")
            .description("é".repeat(40_000))
            .then(ChangeType.CREATED);

    publish(event);

    JsonNode logged = awaitLog(subscription.text("code"), "delivered", 1).get(0);
    Receiver.Request request = receiver.requests().get(0);
    var verifier = new Webhook(subscription.text("secret"));
    verifier.verify(
        request.body(),
        request.headers().map().entrySet().stream()
            .collect(
                toMap(header -> header.getKey().toLowerCase(Locale.ROOT), Map.Entry::getValue)));
    assertThat(request.headers().firstValueAsLong("Content-Length"))
        .hasValue(request.body().getBytes(UTF_8).length);
    assertThat(request.json())
        .isEqualTo(
            JsonMapper.shared()
                .valueToTree(
                    Map.of(
                        "type",
                        "incident.created",
                        "timestamp",
                        event.at(),
                        "data",
                        event.incident(),
                        "url",
                        "https://example.test/tablero/incidents/" + event.code(),
                        "text",
                        "[medium] " + event.code() + " created by Admin one: Fuga de agua 💧",
                        "actor",
                        Map.of("code", ADMIN, "name", "Admin one"))));
    assertThat(request.id())
        .isEqualTo(logged.path("messageId").asString())
        .matches(logged.path("code").asString() + "_\\p{XDigit}{32}");
    assertThat(logged.at("/attempts/0/status").asInt()).isEqualTo(204);
    assertThat(logged.at("/attempts/0/latencyMs").isNumber()).isTrue();
    assertThat(admin.get(NOTIFICATIONS + "/" + request.id()).json().path("payload"))
        .isEqualTo(request.json());
  }

  @Test
  void aCommentComesWithItsTextAndATitleCannotPingAChat() {
    Receiver receiver = receiver();
    String subscription = subscribe(receiver, Map.of("events", List.of("incident.commented")));

    publish(
        new TestIncident("<!channel>\nfree < 5%").comment("On my way").then(ChangeType.COMMENTED));

    awaitLog(subscription, "delivered", 1);
    JsonNode body = receiver.requests().get(0).json();
    assertThat(body.path("comment").asString()).isEqualTo("On my way");
    assertThat(body.path("text").asString())
        .endsWith("commented by Admin one: &lt;!channel> free < 5%");
  }

  @Test
  void anEventOfAnUnknownTypeIsSkipped() {
    Receiver receiver = receiver();
    subscribe(receiver, Map.of());

    announce(
        INCIDENTS.append(
            List.of(Map.of("type", "import.finished"), TestIncident.created("known"))));

    awaitQuiet();
    assertThat(receiver.titles()).containsExactly("known");
  }

  @Test
  void aSubscriberGetsOnlyItsEventsSeveritiesAndCategoryFromItsCreationOn() {
    IncidentChanged earlier =
        new TestIncident("earlier")
            .severity(Severity.HIGH)
            .category("water")
            .then(ChangeType.CREATED, Instant.now().minusSeconds(1));
    Receiver receiver = receiver();
    subscribe(
        receiver,
        Map.of("events", List.of("incident.created"), "minSeverity", "high", "category", "water"));

    publish(
        earlier,
        new TestIncident("high")
            .severity(Severity.HIGH)
            .category("Water ")
            .then(ChangeType.CREATED),
        new TestIncident("critical")
            .severity(Severity.CRITICAL)
            .category("water")
            .then(ChangeType.CREATED),
        new TestIncident("mild").category("water").then(ChangeType.CREATED),
        new TestIncident("no category").severity(Severity.HIGH).then(ChangeType.CREATED),
        new TestIncident("resolved")
            .severity(Severity.HIGH)
            .category("water")
            .then(ChangeType.RESOLVED),
        new RangeChanged(
            Event.FORMAT,
            "range",
            RangeChanged.IMPORTED,
            Instant.now(),
            "import",
            "INC-20200101-000001",
            "INC-20200101-999999"));

    awaitQuiet();
    assertThat(receiver.titles()).containsExactlyInAnyOrder("high", "critical");
  }

  @Test
  void anEventThatComesAgainInAnyWayKeepsItsOneNotification() {
    Receiver receiver = receiver();
    String subscription = subscribe(receiver, Map.of());
    IncidentChanged event = TestIncident.created("once");

    FeedNotice notice = publish(event, event);
    announce(notice);
    publish(TestIncident.created("another"), event);

    awaitQuiet();
    assertThat(admin.all(NOTIFICATIONS + "?subscription=" + subscription)).hasSize(2);
    assertThat(
            receiver.requests().stream().map(request -> request.title() + request.id()).distinct())
        .hasSize(2);
  }

  @Test
  void anEventWhoseNoticeWasLostIsFound() {
    Receiver receiver = receiver();
    subscribe(receiver, Map.of());

    INCIDENTS.append(List.of(TestIncident.created("lost in the middle")));
    publish(TestIncident.created("announced"));
    INCIDENTS.append(List.of(TestIncident.created("lost at the end")));

    sweepUntil(() -> Set.copyOf(receiver.titles()).size() == 3);
    assertThat(receiver.titles())
        .containsOnly("lost in the middle", "announced", "lost at the end");
  }

  @Test
  void aFailingWebhookIsRetriedUnderOneIdThenFailsAndCanBeReplayed() {
    Receiver receiver = receiver();
    receiver.answer(500);
    String subscription = subscribe(receiver, Map.of());

    publish(TestIncident.created("stubborn"));

    JsonNode failed = awaitLog(subscription, "failed", 1).get(0);
    assertThat(failed.path("attempts").findValuesAsString("status"))
        .containsExactly("500", "500", "500");

    receiver.answer(200);
    String code = failed.path("code").asString();
    assertThat(admin.post(NOTIFICATIONS + "/" + code + "/replay").expect(202).text("state"))
        .isEqualTo("pending");

    assertThat(awaitLog(subscription, "delivered", 1).get(0).path("attempts")).hasSize(4);
    assertThat(receiver.requests())
        .extracting(Receiver.Request::id)
        .containsOnly(failed.path("messageId").asString());
    assertThat(receiver.requests())
        .extracting(Receiver.Request::body)
        .containsOnly(receiver.requests().get(0).body());
  }

  @Test
  void theLogTakesItsDaysInTheZoneAskedFor() {
    String subscription = subscribe(receiver(), Map.of());
    publish(TestIncident.created("logged"));
    String createdAt = awaitLog(subscription, "delivered", 1).get(0).path("createdAt").asString();
    LocalDate day = LocalDate.ofInstant(Instant.parse(createdAt), ZoneOffset.ofHours(-12));
    String log = NOTIFICATIONS + "?subscription=" + subscription + "&from=" + day + "&to=" + day;

    assertThat(admin.all(log + "&zone=-12:00")).hasSize(1);
    assertThat(admin.all(log + "&zone=Pacific/Kiritimati")).isEmpty();
  }

  @Test
  void anEndpointThatIsGoneGetsNothingMoreUntilItIsResumed() {
    Receiver receiver = receiver();
    receiver.answer(410);
    String subscription = subscribe(receiver, Map.of());

    publish(TestIncident.created("first"), TestIncident.created("second"));

    String replay =
        NOTIFICATIONS
            + "/"
            + awaitLog(subscription, "failed", 1).get(0).path("code").asString()
            + "/replay";
    assertThat(receiver.titles()).containsExactly("first");
    assertThat(admin.get(SUBSCRIPTIONS + "/" + subscription).text("active")).isEqualTo("false");
    assertThat(TestIssuer.shared().auditReports(subscription))
        .filteredOn(report -> report.at("/entry/actor").asString().equals("system"))
        .extracting(report -> report.path("outcome").asString())
        .containsExactly("unknown", "done");
    admin.post(replay).expect(409);

    Receiver moved = receiver();
    admin
        .patch(
            SUBSCRIPTIONS + "/" + subscription,
            Map.of("active", true, "target", moved.url("localhost")))
        .expect(200);
    admin.post(replay).expect(202);
    sweepUntil(() -> Set.copyOf(moved.titles()).equals(Set.of("first", "second")));
  }

  @Test
  void aPauseThatCannotBeAuditedIsNotMadeAndEachAttemptIsLogged() {
    Receiver receiver = receiver();
    receiver.answer(410);
    String subscription = subscribe(receiver, Map.of());
    TestIssuer.shared().failAuditReports(subscription, "unknown");

    try {
      publish(TestIncident.created("unrecorded"));

      assertThat(awaitLog(subscription, "failed", 1).get(0).path("attempts")).hasSize(3);
    } finally {
      TestIssuer.shared().failAuditReports(subscription, "none");
    }
    assertThat(admin.get(SUBSCRIPTIONS + "/" + subscription).text("active")).isEqualTo("true");
  }

  @Test
  void aPauseHoldsWhatIsPendingAndLogsNewEventsForAReplay() {
    Receiver receiver = receiver();
    String subscription = subscribe(receiver, Map.of());
    receiver.behave(
        exchange -> {
          setActive(subscription, false);
          exchange.sendResponseHeaders(500, -1);
        });
    publish(TestIncident.created("held"));
    await()
        .until(
            () ->
                TABLES.state().first(Filter.partition("held").prefix(subscription), 1).size() == 1);
    publish(TestIncident.created("logged"));
    JsonNode logged = awaitLog(subscription, "failed", 1).get(0);
    assertThat(lastError(logged)).contains("paused");

    receiver.answer(204);
    setActive(subscription, true);
    sweepUntilDelivered(subscription, 1);
    admin.post(NOTIFICATIONS + "/" + logged.path("code").asString() + "/replay").expect(202);

    awaitLog(subscription, "delivered", 2);
    assertThat(receiver.titles()).containsExactly("held", "held", "logged");
  }

  /** More messages than a worker has threads, for an endpoint that never times out. */
  @Test
  void aHangingSubscriberHoldsFewThreadsWhileAnotherGetsEverything() {
    Receiver hanging = receiver();
    Receiver prompt = receiver();
    hanging.hang();
    String slow = subscribe(hanging, Map.of());
    subscribe(prompt, Map.of());
    IntStream.range(0, 8).forEach(number -> publish(TestIncident.created("event " + number)));
    await().until(() -> hanging.requests().size() == 1);

    String code = log(slow, "pending").get(0).path("code").asString();
    String repeat =
        JsonMapper.shared()
            .writeValueAsString(Map.of("subscription", slow, "codes", List.of(code), "waits", 0));
    IntStream.range(0, 130).forEach(number -> QUEUES.deliveries().send(repeat));
    publish(TestIncident.created("behind them all"));

    await().until(() -> Set.copyOf(prompt.titles()).size() == 9);
    assertThat(hanging.requests()).hasSize(1);
    hanging.release();
    await().until(() -> hanging.titles().contains("behind them all"));
  }
}
