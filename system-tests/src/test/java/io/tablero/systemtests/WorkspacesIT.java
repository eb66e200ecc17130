package io.tablero.systemtests;

import static io.tablero.systemtests.RunningSystem.PROCESSES;
import static io.tablero.systemtests.RunningSystem.admin;
import static io.tablero.systemtests.RunningSystem.anonymous;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.azure.data.tables.TableServiceClientBuilder;
import com.azure.data.tables.models.TableItem;
import com.azure.storage.blob.BlobServiceClientBuilder;
import com.azure.storage.blob.models.BlobContainerItem;
import io.tablero.storage.Workspace;
import io.tablero.testing.Api;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(RunningSystem.class)
@Order(RunOrder.WAITING)
class WorkspacesIT {
  private static final String WORKSPACES = "/api/v1/workspaces";
  private static final String INCIDENTS = "/api/v1/incidents";
  private static final String WEATHER = "/api/v1/insights/weather";
  private static final String SEARCH = "/api/v1/insights/incidents/search";

  @Test
  void noRouteReadsOrChangesAnotherWorkspace() throws IOException {
    Api roads = create("roads");
    try (var subscriber = new Subscriber(roads, Map.of());
        var pager = new Pager()) {
      putOnCall(roads, pager, "pothole");
      String escalation = "/api/v1/escalations/" + fill(roads, "pothole");
      await().until(() -> roads.get(escalation).body().contains("delivered"));
      await().until(() -> !subscriber.log().isEmpty() && holds(roads, "pothole"));
      var walk = new RouteWalk(roads, "pothole", pager.url());

      assertThat(walk.breaches(create("water"), route -> true)).isEmpty();
      // Its writes would change what other tests rely on, and its own records may have these codes.
      assertThat(walk.breaches(admin(), route -> route.isRead() && !route.path().contains("{")))
          .isEmpty();

      // Without the prefix, a visitor's tables would be the owner's.
      Set<String> onSharedTables =
          walk.breaches(roads, route -> route.path().startsWith(INCIDENTS + "/{code}"));
      assertThat(onSharedTables)
          .contains(
              "GET /api/v1/incidents/{code}",
              "POST /api/v1/incidents/{code}/comments",
              "changed /api/v1/incidents");
    }
  }

  @Test
  void equalCodesNeverMixAndADeletedWorkspaceLeavesNothing() throws IOException {
    List<String> namesBefore = workspacesTablesAndContainers();
    Api parks = create("parks");
    try (var ofParks = new Subscriber(parks, Map.of())) {
      String code = fill(parks, "oak");
      await().until(() -> ofParks.incidents().contains(code) && holds(parks, "oak"));
      String id =
          workspacesTablesAndContainers().stream()
              .filter(name -> name.endsWith("attachments") && !namesBefore.contains(name))
              .map(name -> name.replace("attachments", ""))
              .findAny()
              .orElseThrow();

      Api lights = create("lights");
      try (var ofLights = new Subscriber(lights, Map.of())) {
        assertThat(fill(lights, "bulb")).isEqualTo(code);
        await().until(() -> ofLights.incidents().contains(code) && holds(lights, "bulb"));

        assertOnlyOwn(parks, ofParks, "oak", "bulb");
        assertOnlyOwn(lights, ofLights, "bulb", "oak");
      }

      admin().delete(WORKSPACES + "/parks").expect(409);
      admin().patch(WORKSPACES + "/parks", Map.of("active", false)).expect(200);
      await().until(() -> parks.get(INCIDENTS).status() == 401);
      admin().delete(WORKSPACES + "/parks").expect(204);

      assertThat(create("parks").all(INCIDENTS)).isEmpty();
      parks.get(INCIDENTS).expect(401);
      await().until(() -> workspacesTablesAndContainers().stream().noneMatch(n -> n.contains(id)));
      assertThat(lights.get(INCIDENTS + "/" + code).expect(200).text("title")).isEqualTo("bulb");
    }
  }

  private static void assertOnlyOwn(Api api, Subscriber subscriber, String own, String other) {
    for (String path :
        List.of(
            INCIDENTS,
            INCIDENTS + "?status=active",
            "/api/v1/users",
            "/api/v1/changes",
            "/api/v1/exports/incidents.csv",
            "/api/v1/insights/stats?groupBy=category")) {
      assertThat(api.get(path).expect(200).body()).as(path).contains(own).doesNotContain(other);
    }
    assertThat(api.post(SEARCH, Map.of()).expect(200).text("total")).isEqualTo("2");
    assertThat(api.post(SEARCH, Map.of("text", other)).expect(200).text("total")).isEqualTo("0");
    assertThat(api.post(WEATHER + "/search", Map.of()).body()).contains(own).doesNotContain(other);
    assertThat(subscriber.titles()).containsOnly(own);
  }

  private static Api create(String name) {
    return anonymous().as(RunningSystem.newWorkspaceKey(name));
  }

  /** Uses the same keys and addresses in every workspace. Returns the incident's code. */
  private static String fill(Api api, String word) {
    api.post("/api/v1/users", Map.of("name", word, "email", "a@example.test", "role", "responder"))
        .expect(201);
    String code =
        api.with("Idempotency-Key", "first")
            .post(
                INCIDENTS,
                Map.of(
                    "title",
                    word,
                    "category",
                    word,
                    "dedupKey",
                    "main-street",
                    "capturedAt",
                    "2020-02-02T00:00:00Z"))
            .expect(201)
            .text("code");
    api.post(INCIDENTS + "/" + code + "/comments", Map.of("text", word)).expect(201);
    api.with("Content-Type", "text/plain")
        .post(INCIDENTS + "/" + code + "/attachments?name=" + word, word)
        .expect(201);
    importFile(api, "/api/v1/imports", "captured_at,title\n2020-01-01,%1$s\nnever,%1$s\n", word);
    importFile(
        api,
        WEATHER + "/imports",
        "station,captured_at,lat,lon,temperature_c\n%s,2020-01-01T00:00:00Z,1,1,20\n",
        word);
    return code;
  }

  /** Has the admin paged once for each incident, by records that all hold the word. */
  private static void putOnCall(Api api, Pager pager, String word) {
    pager.addContact(api, word);
    var layer = Map.of("users", List.of("me"), "start", "2020-01-06T09:00", "every", "P7D");
    String schedule =
        api.post("/api/v1/schedules", Map.of("name", word, "zone", "UTC", "layers", List.of(layer)))
            .expect(201)
            .text("code");
    var step = Map.of("targets", List.of(Map.of("schedule", schedule)), "waitMinutes", 10_000);
    api.post("/api/v1/policies", Map.of("name", word, "steps", List.of(step))).expect(201);
    var other = Map.of("source", word);
    api.post("/api/v1/silences", Map.of("match", other, "end", "2100-01-01T00:00:00Z")).expect(201);
    api.post("/api/v1/integrations", Map.of("name", word)).expect(201);
    api.post("/api/v1/heartbeats", Map.of("name", word, "everySeconds", 86_400)).expect(201);
  }

  private static void importFile(Api api, String path, String csv, String word) {
    String job =
        api.with("Content-Type", "text/csv")
            .post(path, csv.formatted(word))
            .expect(202)
            .header("Location");
    await().until(() -> api.get(job).text("state").equals("done"));
  }

  private static boolean holds(Api api, String word) {
    return api.post(SEARCH, Map.of("text", word)).text("total").equals("2")
        && api.post(WEATHER + "/search", Map.of()).body().contains(word);
  }

  private static List<String> workspacesTablesAndContainers() {
    String store = PROCESSES.storageConnectionString();
    var tables = new TableServiceClientBuilder().connectionString(store).buildClient();
    var blobs = new BlobServiceClientBuilder().connectionString(store).buildClient();
    return Stream.concat(
            tables.listTables().stream().map(TableItem::getName),
            blobs.listBlobContainers().stream().map(BlobContainerItem::getName))
        .filter(Workspace.ID.asPredicate())
        .toList();
  }
}
