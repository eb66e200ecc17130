package io.tablero.systemtests;

import static io.tablero.systemtests.Insights.caughtUp;
import static io.tablero.systemtests.Insights.search;
import static io.tablero.systemtests.RunningSystem.PROCESSES;
import static io.tablero.systemtests.RunningSystem.admin;
import static io.tablero.systemtests.RunningSystem.newIncident;
import static io.tablero.systemtests.RunningSystem.tablero;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tablero.launcher.system.LocalSystem;
import io.tablero.loader.generate.SeedFile;
import io.tablero.systemtests.RunningSystem.Outcome;
import io.tablero.testing.Api;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.MethodOrderer.OrderAnnotation;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** insights-service behind the gateway, following the real incidents-service. */
@ExtendWith(RunningSystem.class)
@Order(RunOrder.BEFORE_TOTAL_CRASH)
@TestMethodOrder(OrderAnnotation.class)
class InsightsIT {
  private static final Map<String, Object> SAN_FRANCISCO = box(-122.43, 37.77, -122.39, 37.80);
  private static final Map<String, Object> SUVA = box(178, -19, 182, -17);

  /** A word that only this test's incidents hold. */
  private final String word = "w" + UUID.randomUUID().toString().replace("-", "");

  @Test
  void followsAnIncidentThatMovesAndIsDeletedAndAnImportThatIsUndone() {
    String incident = newIncident("Avería " + word);
    move(incident, 37.78, -122.41);
    await().until(() -> total(SAN_FRANCISCO) == 1);
    assertThat(search(Map.of("text", "AVERIA " + word)).at("/items/0"))
        .isEqualTo(admin().get(incident).json());

    move(incident, -18, -179);
    await().until(() -> total(SUVA) == 1 && total(SAN_FRANCISCO) == 0);
    admin().delete(incident).expect(204);
    await().until(() -> total(SUVA) == 0);

    String job = importIncidents();
    await().until(() -> total(SAN_FRANCISCO) == 40);
    admin().post(job + "/undo");
    await().until(() -> search(Map.of("text", word)).path("total").asInt() == 0);
  }

  @Test
  @Order(Order.DEFAULT + 1)
  void staysExactWhenItsLeaderIsKilledAndStopsNothingElseWhenAllAre(@TempDir Path folder)
      throws Exception {
    Path readings = folder.resolve("weather.csv");
    SeedFile.ofWeather(300).writeTo(readings);
    Outcome imported = tablero("import", readings.toString(), "--kind", "weather");
    assertThat(imported.out()).as(imported.err()).contains("300 created");
    importIncidents();
    assertThat(tablero("up", "--insight-nodes", "2").exitStatus()).isZero();
    await().until(() -> search(Map.of()).at("/plan/nodesQueried").asInt() == 2 && caughtUp());
    JsonNode before = search(Map.of("text", word, "limit", 1000));
    assertThat(before.path("total").asInt()).isEqualTo(400);

    PROCESSES.kill(LocalSystem.INSIGHTS);

    assertThat(search(Map.of("text", word, "limit", 1000)).path("items"))
        .isEqualTo(before.path("items"));
    assertThat(admin().get(Insights.STATUS).json().path("weatherReadings").asInt())
        .isGreaterThanOrEqualTo(300);
    move(newIncident(word), -18, 179);
    await().until(() -> total(SUVA) == 1);

    PROCESSES.kill(LocalSystem.INSIGHTS + "-2");

    admin().get(Insights.STATUS).expect(503);
    admin().get(newIncident(word)).expect(200);
    ConsoleIT.playwright("--grep=" + ConsoleIT.WITHOUT_INSIGHTS);
  }

  /** Every tenth lies in San Francisco, and the rest are strewn over the north. */
  private String importIncidents() {
    String csv =
        IntStream.range(0, 400)
            .mapToObj(
                n ->
                    "1987-06-0%d,%s %d,%s\n"
                        .formatted(
                            1 + n % 3,
                            word,
                            n,
                            n % 10 == 0 ? "37.78,-122.41" : (50 + n % 40) + "," + (n % 360 - 180)))
            .collect(Collectors.joining("", "captured_at,title,lat,lon\n", ""));
    String job =
        admin()
            .with("Content-Type", "text/csv")
            .post("/api/v1/imports", csv)
            .expect(202)
            .header("Location");
    await().until(() -> admin().get(job).text("state").equals("done"));
    return job;
  }

  private int total(Map<String, Object> area) {
    return search(Map.of("text", word, "area", area)).path("total").asInt();
  }

  private static void move(String incident, double lat, double lon) {
    Api current = admin().with("If-Match", admin().get(incident).header("ETag"));
    current.patch(incident, Map.of("location", Map.of("lat", lat, "lon", lon))).expect(200);
  }

  private static Map<String, Object> box(double west, double south, double east, double north) {
    List<List<Double>> ring =
        List.of(
            List.of(west, south),
            List.of(east, south),
            List.of(east, north),
            List.of(west, north),
            List.of(west, south));
    return Map.of("type", "Polygon", "coordinates", List.of(ring));
  }
}
