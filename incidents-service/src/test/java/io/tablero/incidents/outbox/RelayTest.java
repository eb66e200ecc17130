package io.tablero.incidents.outbox;

import static io.tablero.incidents.Instance.INCIDENTS;
import static io.tablero.incidents.Reports.code;
import static io.tablero.incidents.Reports.each;
import static io.tablero.incidents.Reports.record;
import static io.tablero.incidents.Reports.report;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.tablero.contracts.events.FeedNotice;
import io.tablero.contracts.events.RawFeedEntry;
import io.tablero.incidents.Instance;
import io.tablero.incidents.Troubled;
import io.tablero.storage.Cursors;
import io.tablero.storage.QueueWorker;
import io.tablero.storage.Storage;
import io.tablero.storage.WorkQueue;
import io.tablero.testing.Api;
import io.tablero.testing.FaultProxy;
import io.tablero.testing.FaultProxy.Fault;
import io.tablero.testing.Together;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The relay in the whole service, behind a faulty network. */
class RelayTest {

  final FaultProxy proxy = Troubled.PROXY;
  final Instance service = Troubled.INSTANCE;
  final Api api = service.responder();
  final Gauge behind = service.bean(MeterRegistry.class).get("tablero.outbox.behind").gauge();
  final List<String> seen = new ArrayList<>();
  String cursor;

  @BeforeEach
  void startAtTheEndOfTheFeed() {
    await().pollDelay(Duration.ZERO).until(() -> behind.value() == 0);
    cursor = api.get("/api/v1/changes?latest=true").expect(200).text("next");
  }

  @AfterEach
  void mend() {
    proxy.behave();
  }

  @Test
  void aReaderMissesNothingAndLostRepliesDoubleNothing() {
    var random = new Random(11);
    proxy.plan(
        request -> request.writes() && random.nextInt(4) == 0 ? Fault.LOST_REPLY : Fault.NONE);
    var writing =
        CompletableFuture.supplyAsync(
            () ->
                Together.run(
                    6,
                    n -> {
                      String path = record(api);
                      api.post(path + "/comments", Map.of("text", "On it")).expect(201);
                      api.post(path + "/resolve").expect(200);
                      return path;
                    }));

    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> follow().size() >= 18 || writing.isCompletedExceptionally());

    assertThat(seen)
        .containsExactlyInAnyOrderElementsOf(
            writing.join().stream()
                .flatMap(
                    path -> Stream.of("-v1", "-v2", "-v3").map(version -> code(path) + version))
                .toList());
    assertThat(writing.join())
        .allSatisfy(
            path ->
                assertThat(each(api, path + "/timeline", "type"))
                    .containsExactly("created", "commented", "resolved"));
  }

  @Test
  void aDeletionWhoseBlobsCannotBeRemovedHoldsNothingUpAndIsFinishedLater() {
    String path = record(api, "capturedAt", "2025-02-01T00:00:00Z", "title", "Private");
    Storage storage = service.bean(Storage.class);
    WorkQueue erasures = storage.queue("incident-erasures", 1);
    String before = "/api/v1/changes?cursor=" + cursor;
    storage.container("attachments").client().delete();

    service.admin().delete(path).expect(204);

    await().until(() -> follow().contains(code(path) + "-v2"));
    await().until(() -> !api.get(before).expect(200).body().contains("Private"));
    assertThat(erasures.length()).isPositive();
    storage.container("attachments");
    await().until(() -> erasures.length() == 0);
    assertThat(erasures.poisonLength()).isZero();
  }

  @Test
  void aGaugeRisesWhileTheRelayIsStuckAndReturnsToZero() {
    proxy.plan(request -> request.uri().contains("OUT-") ? Fault.BUSY : Fault.NONE);
    String code = code(record(api));

    await().until(() -> behind.value() > 0.2);
    proxy.behave();

    await().until(() -> behind.value() == 0);
    assertThat(follow()).contains(code + "-v1");
  }

  @Test
  void anUnfinishedClaimIsCompletedByWhoeverFindsIt() {
    proxy.plan(request -> request.body().contains("\"Title\"") ? Fault.BUSY : Fault.NONE);
    api.post(INCIDENTS, report("title", "First", "dedupKey", "half")).expect(503);
    proxy.behave();

    assertThat(
            api.post(INCIDENTS, report("title", "Second", "dedupKey", "half"))
                .expect(200)
                .text("title"))
        .isEqualTo("First");
    await().until(() -> follow().size() == 2);
  }

  @Test
  void aConsumerIsToldOfEntriesThatItCanThenRead() {
    String code = code(record(api));
    List<String> fetched = new CopyOnWriteArrayList<>();
    var options = new QueueWorker.Options(1, 16, Duration.ofSeconds(30), Duration.ofMillis(50), 3);

    try (var consumer =
        new QueueWorker(
            service.bean(Storage.class).queue("notifications-events", 1),
            options,
            message -> {
              FeedNotice notice = JsonMapper.shared().readValue(message, FeedNotice.class);
              String entries =
                  service
                      .service()
                      .get(
                          "/internal/feed/%d?first=%d&last=%d"
                              .formatted(notice.shard(), notice.first(), notice.last()))
                      .expect(200)
                      .body();
              Stream.of(JsonMapper.shared().readValue(entries, RawFeedEntry[].class))
                  .forEach(entry -> fetched.add(entry.knownEvent().orElseThrow().id()));
            })) {
      consumer.start();
      await().until(() -> fetched.contains(code + "-v1"));
    }
  }

  @Test
  void aCursorThatThisFeedNeverGaveIsRefused() {
    api.get("/api/v1/changes?cursor=nonsense").expect(400);
    assertThat(
            api.get("/api/v1/changes?cursor=" + Cursors.encode("999999"))
                .expect(400)
                .text("detail"))
        .contains("past the end");
  }

  private List<String> follow() {
    JsonNode page = api.get("/api/v1/changes?limit=7&cursor=" + cursor).expect(200).json();
    page.path("items").forEach(event -> seen.add(event.path("id").asString()));
    cursor = page.path("next").asString();
    return seen;
  }
}
