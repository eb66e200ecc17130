package io.tablero.insights;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tablero.insights.incidents.IncidentFacts;
import io.tablero.insights.model.ReadModel;
import io.tablero.storage.Workspace;
import io.tablero.storage.Workspaces;
import io.tablero.testing.Api;
import io.tablero.testing.Ports;
import io.tablero.testing.TestIssuer;
import io.tablero.testing.TestStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.ignite.Ignite;
import org.apache.ignite.binary.BinaryObject;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.ResolvableType;
import tools.jackson.databind.JsonNode;

/** The whole service in this JVM, on real ports and the real store, as one workspace sees it. */
public final class Instance implements AutoCloseable {

  public static final String INSIGHTS = "/api/v1/insights";
  public static final String SEARCH = INSIGHTS + "/incidents/search";
  public static final String CALLER = "USR-20260101-000001";

  /** Four nodes, of which the service's own is the first, and one that is turned away. */
  private static final int IGNITE_PORTS = 10;

  private static Instance shared;

  private final Workspace workspace;
  private final StubIncidentsService incidents;
  private final ConfigurableApplicationContext context;

  Instance(String... settings) {
    this.workspace = Workspace.DEFAULT;
    this.incidents = new StubIncidentsService();
    int port = Ports.free(IGNITE_PORTS);
    String[] common = {
      "--server.port=0",
      "--logging.level.root=warn",
      "--tablero.storage=" + TestStore.shared().connectionString(),
      "--tablero.name-prefix=" + TestStore.freshPrefix(),
      "--tablero.users-url=" + TestIssuer.shared().url(),
      "--tablero.service-secret=test",
      "--tablero.incidents-url=" + incidents.url(),
      "--tablero.insights.port=" + port,
      "--tablero.insights.work-dir=target/ignite",
      "--tablero.insights.sweep-every=100ms",
    };
    this.context =
        new SpringApplicationBuilder(InsightsApplication.class)
            .run(Stream.of(common, settings).flatMap(Stream::of).toArray(String[]::new));
  }

  private Instance(Instance same, Workspace workspace) {
    this.workspace = workspace;
    this.incidents = same.incidents;
    this.context = same.context;
  }

  /** The instance that most tests share, with whatever earlier tests have left in it. */
  public static synchronized Instance shared() {
    if (shared == null) {
      shared = new Instance();
    }
    return shared;
  }

  /** The same service. Closing what this returns deletes the workspace. */
  public Instance inNewWorkspace() {
    return new Instance(this, Workspace.random());
  }

  public StubIncidents incidents() {
    return incidents.of(workspace);
  }

  /** How often the service has asked which workspaces have work. */
  int listings() {
    return incidents.listings();
  }

  /** How many entries of any cache name this workspace, which is not the default one. */
  long entriesInCluster() {
    Ignite ignite = bean(Ignite.class);
    return ignite.cacheNames().stream()
        .flatMap(
            name -> StreamSupport.stream(ignite.cache(name).withKeepBinary().spliterator(), false))
        .map(
            entry ->
                entry.getKey() instanceof BinaryObject key
                    ? key.<String>field("workspace")
                    : entry.getKey().toString())
        .filter(key -> key.startsWith(workspace.id()))
        .count();
  }

  public Api api() {
    return Api.onPort(
            context.getEnvironment().getRequiredProperty("local.server.port", Integer.class))
        .as(TestIssuer.shared().token(CALLER, "Administrator", "admin", workspace.id()));
  }

  public JsonNode status() {
    return api().get(INSIGHTS + "/status").expect(200).json();
  }

  public void catchUp() {
    await().atMost(Duration.ofMinutes(1)).until(() -> status().path("caughtUp").asBoolean());
  }

  /** Returns the job once it has ended, and searches show what it stored. */
  public JsonNode importWeather(String options, String csv) {
    Api admin = api().with("Content-Type", "text/csv");
    String job =
        admin.post(INSIGHTS + "/weather/imports" + options, csv).expect(202).header("Location");
    JsonNode ended =
        await()
            .atMost(Duration.ofMinutes(1))
            .pollInterval(Duration.ofMillis(20))
            .until(
                () -> admin.get(job).json(),
                json -> json.path("state").asString().matches("done|failed"));
    catchUp();
    return ended;
  }

  public JsonNode search(Object filters) {
    return api().post(SEARCH, filters).expect(200).json();
  }

  /** The items of every page, each of which must give the same total. */
  public List<JsonNode> searchAll(String path, Map<String, ?> filters) {
    Api api = api();
    Map<String, Object> request = new HashMap<>(filters);
    List<JsonNode> items = new ArrayList<>();
    Set<Long> totals = new HashSet<>();
    JsonNode page;
    do {
      page = api.post(path, request).expect(200).json();
      page.path("items").forEach(items::add);
      totals.add(page.path("total").asLong());
      request.put("cursor", page.path("next"));
    } while (page.hasNonNull("next"));
    assertThat(totals).containsExactly((long) items.size());
    return items;
  }

  ReadModel<IncidentFacts> incidentModel() {
    return context
        .<ReadModel<IncidentFacts>>getBeanProvider(
            ResolvableType.forClassWithGenerics(ReadModel.class, IncidentFacts.class))
        .getObject();
  }

  public <T> T bean(Class<T> type) {
    return context.getBean(type);
  }

  @Override
  public void close() {
    if (workspace.equals(Workspace.DEFAULT)) {
      context.close();
      return;
    }
    incidents().deleteWorkspace();
    bean(Workspaces.class).delete(workspace);
    await().atMost(Duration.ofMinutes(1)).until(() -> entriesInCluster() == 0);
  }
}
