package io.tablero.insights.cluster;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.tablero.contracts.events.Event;
import io.tablero.defaults.ServiceSettings;
import io.tablero.insights.InsightsSettings;
import io.tablero.insights.Instance;
import io.tablero.insights.Inventions;
import io.tablero.insights.PlainStatistics;
import io.tablero.insights.Shapes;
import io.tablero.storage.Code;
import io.tablero.storage.Lane;
import io.tablero.testing.TestIssuer;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.ignite.Ignite;
import org.apache.ignite.Ignition;
import org.apache.ignite.internal.IgniteEx;
import org.apache.ignite.internal.processors.port.GridPortRecord;
import org.apache.ignite.lang.IgniteCallable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Three bare nodes join the shared service. The last test takes them away again. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FourNodesTest {

  private static final long SEED = 12;
  private static final int LAST = Integer.MAX_VALUE;
  private static final Instance SERVICE = Instance.shared();
  private static final Ignite FIRST = SERVICE.bean(Ignite.class);
  private static final InsightsSettings SETTINGS = SERVICE.bean(InsightsSettings.class);
  private static final List<Ignite> OTHERS = new ArrayList<>();

  /** On no list of classes. */
  static final class Unlisted implements IgniteCallable<String> {
    private static final long serialVersionUID = 1;

    @Override
    public String call() {
      return "ran";
    }
  }

  @BeforeAll
  static void join() {
    SERVICE.incidents().importAll(new Inventions(1).incidents(2500));
    SERVICE.catchUp();
    for (int node = 1; node < 4; node++) {
      OTHERS.add(start(node, SERVICE.bean(ServiceSettings.class).serviceSecret()));
    }
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> SERVICE.search(Map.of()).at("/plan/nodesQueried").asInt() == 4);
  }

  @Test
  void randomSearchesGiveTheBruteForceAnswerAfterMovesBetweenNodes() {
    var inventions = new Inventions(SEED);
    var lane = new Lane(LocalDate.of(1970, 1, 9), 0);
    for (int version : List.of(1, 2)) {
      SERVICE
          .incidents()
          .announce(
              IntStream.rangeClosed(1, 150)
                  .mapToObj(number -> inventions.incident(new Code("INC", lane, number), version))
                  .map(SERVICE.incidents()::store)
                  .toArray(Event[]::new));
      SERVICE.catchUp();
    }

    inventions.checkSearches(SERVICE, 50);
    PlainStatistics.check(SERVICE, "category");
  }

  @Test
  void aCityIsAnsweredByOneNodeWhichAlsoHoldsItsWeather() {
    var city = Map.of("area", Shapes.box(-122.43, 37.77, -122.39, 37.80));

    JsonNode plan = SERVICE.search(city).path("plan");

    assertThat(
            Stream.of("tiles", "nodesQueried", "nodesTotal").map(name -> plan.path(name).asInt()))
        .containsExactly(1, 1, 4);
    assertThat(plan.at("/touched/0/bbox").toString()).isEqualTo("[-123.75,33.75,-112.5,39.375]");
    assertThat(SERVICE.api().post(Instance.INSIGHTS + "/weather/search", city).json().path("plan"))
        .isEqualTo(plan);
  }

  @Test
  void aSecondWorkspaceIsSpreadAndColocatedLikeTheFirst() {
    try (Instance other = SERVICE.inNewWorkspace()) {
      other.incidents().importAll(new Inventions(2).incidents(150));
      other.catchUp();

      new Inventions(SEED).checkSearches(other, 10);
      var city = Map.of("area", Shapes.box(-122.43, 37.77, -122.39, 37.80));
      assertThat(other.search(city).at("/plan/nodesQueried").asInt()).isOne();
    }
  }

  @ParameterizedTest
  @CsvSource({"broadcast, 1", "scan, 4"})
  void askingEveryNodeGivesTheSameAnswer(String routing, int nodesThatWork) {
    var pole = Map.of("area", Shapes.box(1, 86, 10, 90));
    JsonNode colocated = SERVICE.search(pole);

    JsonNode other =
        SERVICE.api().post(Instance.SEARCH + "?routing=" + routing, pole).expect(200).json();

    assertThat(other.path("items")).isNotEmpty().isEqualTo(colocated.path("items"));
    assertThat(other.at("/plan/nodesQueried").asInt())
        .isBetween(nodesThatWork, Math.min(4, other.at("/plan/tiles").asInt()));
  }

  @Test
  void onlyAnAdminMayAskEveryNode() {
    var viewer =
        SERVICE.api().as(TestIssuer.shared().token("USR-20261201-000002", "Viewer", "viewer"));

    viewer.post(Instance.SEARCH + "?routing=scan", Map.of()).expect(403);
    viewer.post(Instance.SEARCH + "?routing=colocated", Map.of()).expect(200);
  }

  @Test
  void aSearchAndTheTilesTakeSeveralValuesOfAField() {
    int both = total("low") + total("high");

    assertThat(total(List.of("low", "high"))).isPositive().isEqualTo(both);
    JsonNode tiles =
        SERVICE.api().get(Instance.INSIGHTS + "/tiles?severity=low&severity=high").json();
    assertThat(tiles.path("tiles").valueStream().mapToInt(tile -> tile.path("count").asInt()).sum())
        .isEqualTo(both - tiles.path("withoutPosition").asInt());
  }

  private static int total(Object severity) {
    return SERVICE.search(Map.of("severity", severity)).path("total").asInt();
  }

  @Test
  void aNodeRefusesAClassThatIsNotListed() {
    assertThatThrownBy(
            () -> FIRST.compute(FIRST.cluster().forRemotes()).withNoFailover().call(new Unlisted()))
        .hasStackTraceContaining(
            "Deserialization of class " + Unlisted.class.getName() + " is disallowed");
  }

  @Test
  void aNodeWithAnotherSecretMayNotJoin() {
    assertThatThrownBy(() -> start(4, "another").close()).hasStackTraceContaining("may not join");
  }

  @Test
  void aNodeKeepsItsEnvironmentToItself() {
    assertThat(FIRST.cluster().localNode().attributes().keySet())
        .doesNotContainAnyElementsOf(System.getenv().keySet());
  }

  @Test
  void aNodeOpensTwoPortsAndOnLoopbackOnly() {
    assertThat(((IgniteEx) FIRST).context().ports().records())
        .extracting(GridPortRecord::port)
        .containsExactlyInAnyOrder(SETTINGS.port(), SETTINGS.port() + 1);
    assertThat(FIRST.cluster().localNode().addresses()).containsExactly("127.0.0.1");
  }

  @Test
  @Order(LAST)
  void losingBothCopiesOfATileRebuildsEveryWorkspace() {
    try (Instance other = SERVICE.inNewWorkspace()) {
      other.incidents().importAll(new Inventions(2).incidents(50));
      other.incidents().backdateLastWrite();
      importWeatherAroundTheWorld(other, 50);
      other.catchUp();
      int rebuilds = other.incidents().rebuilds();

      OTHERS.parallelStream().forEach(node -> Ignition.stop(node.name(), true));

      await().atMost(Duration.ofMinutes(1)).until(() -> other.incidents().rebuilds() > rebuilds);
      other.catchUp();
      assertThat(other.searchAll(Instance.SEARCH, Map.of())).hasSize(50);
      await().until(() -> other.status().path("weatherReadings").asInt() == 50);
    }
    SERVICE.catchUp();
    new Inventions(SEED).checkSearches(SERVICE, 10);
    assertThat(SERVICE.status().path("incidents").asInt())
        .isEqualTo(SERVICE.incidents().newestFirst().size());
  }

  private static void importWeatherAroundTheWorld(Instance service, int readings) {
    String file =
        IntStream.range(0, readings)
            .mapToObj(n -> "Station %d,2014-01-01T10:00:00Z,40,%d,5".formatted(n, 7 * n - 175))
            .collect(joining("\n", "station,captured_at,lat,lon,temperature_c\n", "\n"));
    service.importWeather("", file);
    assertThat(service.status().path("weatherReadings").asInt()).isEqualTo(readings);
  }

  private static Ignite start(int node, String secret) {
    return new EmbeddedNode()
        .ignite(
            new InsightsSettings(
                SETTINGS.incidentsUrl(),
                SETTINGS.grid(),
                SETTINGS.memoryMib(),
                SETTINGS.host(),
                SETTINGS.port() + 2 * node,
                List.of("127.0.0.1:" + SETTINGS.port()),
                SETTINGS.workDir(),
                SETTINGS.importLull(),
                SETTINGS.sweepEvery()),
            new ServiceSettings(
                "unused", null, "", SETTINGS.incidentsUrl(), "http://unused", secret));
  }
}
