package io.tablero.systemtests;

import static io.tablero.systemtests.RunningSystem.PROCESSES;
import static io.tablero.systemtests.RunningSystem.admin;
import static io.tablero.systemtests.RunningSystem.newUser;
import static io.tablero.systemtests.RunningSystem.tablero;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tablero.launcher.system.LocalSystem;
import io.tablero.loader.generate.SeedFile;
import io.tablero.systemtests.RunningSystem.Outcome;
import io.tablero.testing.Api;
import io.tablero.testing.Api.Reply;
import io.tablero.testing.Together;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer.OrderAnnotation;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestInstance.Lifecycle;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/**
 * Every process dies by {@code kill -9} while clients write, two imports run and people are being
 * paged. The system comes back with a new encryption key.
 */
@Order(RunOrder.TOTAL_CRASH)
@TestInstance(Lifecycle.PER_CLASS)
@TestMethodOrder(OrderAnnotation.class)
class TotalCrashIT {
  private static final int ROWS = 10_000;

  private final Path previousKey = PROCESSES.settings().state().resolve("previous-encryption.key");
  private final List<JsonNode> acknowledged = new CopyOnWriteArrayList<>();
  private Api responder;
  private ChangeReader feed;
  private Subscriber subscriber;
  private InterruptedPaging paging;
  private InterruptedDrop drop;
  private JsonNode signingKey;
  private FutureTask<Outcome> importing;

  @BeforeAll
  void crash(@TempDir Path folder) throws Exception {
    RunningSystem.upWithout(LocalSystem.INSIGHTS);
    feed = ChangeReader.fromNow();
    responder = newUser("responder").api();
    subscriber = new Subscriber(Map.of("category", "new key"));
    signingKey = signingKey();
    Path file = folder.resolve("incidents.csv");
    SeedFile.of(ROWS).withSeed(7).withDays(20).shuffled().writeTo(file);
    importing =
        new FutureTask<>(() -> tablero("import", file.toString(), "--source=crash", "--json"));

    write(100);
    drop = new InterruptedDrop();
    paging = new InterruptedPaging();

    CompletableFuture<?> writing;
    try {
      // Slow enough for the kill to fall in the middle. The store forgets it when it dies.
      PROCESSES.store().throttle(0, 1000, 0);
      drop.dropAndAwaitJob();
      long before = writtenSoFar();
      new Thread(importing).start();
      await().until(() -> writtenSoFar() - before >= 2000);
      writing = CompletableFuture.runAsync(() -> write(Integer.MAX_VALUE));
      await().until(() -> acknowledged.size() >= 120 || writtenSoFar() - before >= 6000);
      drop.dropAnother();
      assertThat(writtenSoFar() - before).as("rows written before the kill").isLessThan(ROWS);
    } finally {
      PROCESSES.killAll();
    }
    writing.join();

    Files.move(previousKey.resolveSibling("encryption.key"), previousKey);
    Outcome up = tablero("up", "--incident-instances", "2", "--insight-nodes", "1");
    assertThat(up.exitStatus()).as(up.err()).isZero();
  }

  @AfterAll
  void unsubscribe() {
    subscriber.close();
    paging.close();
    drop.close();
  }

  @Test
  @Order(1)
  void everyAcknowledgedIncidentSurvives() {
    for (JsonNode incident : acknowledged) {
      String path = "/api/v1/incidents/" + incident.path("code").asString();
      assertThat(responder.get(path).expect(200).json()).isEqualTo(incident);
    }
  }

  @Test
  @Order(2)
  void storedSecretsNeedTheOldEncryptionKeyNoLonger() throws Exception {
    Files.delete(previousKey);
    List.of("users-service", "notifications-service").forEach(PROCESSES::kill);
    PROCESSES.up();

    Map<String, String> incident = Map.of("title", "Signed", "category", "new key");
    await().until(() -> admin().post("/api/v1/incidents", incident).status() == 201);

    await().until(() -> !subscriber.incidents().isEmpty());
    assertThat(signingKey()).isEqualTo(signingKey);
  }

  @Test
  @Order(3)
  void theImportFinishesWithEveryRowOnce() throws Exception {
    Outcome outcome = importing.get();

    assertThat(outcome.exitStatus()).as(outcome.err()).isZero();
    assertThat(outcome.err())
        .contains("10,000 read: 10,000 created, 0 updated, 0 duplicates, 0 rejected");
    assertThat(
            admin().all("/api/v1/incidents?source=crash&from=2025-12-01&to=2025-12-31&limit=1000"))
        .extracting(incident -> incident.path("externalId").asString())
        .hasSize(ROWS)
        .doesNotHaveDuplicates();
  }

  /** By now notifications-service has been killed a second time. */
  @Test
  @Order(4)
  void everyStepOfAnEscalationStillPagesUnderOneId() {
    paging.assertEachStepPagesUnderOneId();
  }

  @Test
  @Order(5)
  void aDroppedFileIsImportedOnceMovedAndAnnounced() {
    drop.assertImportedOnceMovedAndAnnounced();
  }

  @Test
  @Order(6)
  void theFeedAndInsightsCatchUp() {
    List<String> created = acknowledged.stream().map(ChangeReader::name).toList();
    Map<String, Object> imported = Map.of("source", "crash");

    await().untilAsserted(() -> assertThat(feed.catchUp()).containsAll(created));
    await()
        .untilAsserted(
            () -> assertThat(Insights.search(imported).path("total").asInt()).isEqualTo(ROWS));
    await().until(Insights::caughtUp);
  }

  private void write(int total) {
    Together.run(4, writer -> writeUntil(total));
  }

  /** Goes on through the 503s of a throttled store. False if the connection broke. */
  private boolean writeUntil(int total) {
    try {
      while (acknowledged.size() < total) {
        Reply reply = responder.post("/api/v1/incidents", Map.of("title", "Written in a crash"));
        if (reply.status() != 503) {
          acknowledged.add(reply.expect(201).json());
        }
      }
      return true;
    } catch (UncheckedIOException e) {
      return false;
    }
  }

  /** The current one. A retired key leaves the list by itself. */
  private static JsonNode signingKey() {
    return Api.at(PROCESSES.url("users-service"))
        .get("/.well-known/jwks.json")
        .expect(200)
        .json()
        .requiredAt("/keys/0");
  }

  /**
   * From the store's counters, as the API may rightly answer 503 while the account is throttled.
   */
  private static long writtenSoFar() throws InterruptedException {
    return PROCESSES.store().stats().at("/tables/incidents/written").asLong(0);
  }
}
