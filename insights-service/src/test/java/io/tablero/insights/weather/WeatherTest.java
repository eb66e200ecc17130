package io.tablero.insights.weather;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tablero.contracts.incidents.Location;
import io.tablero.insights.Instance;
import io.tablero.insights.Shapes;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.geom.Geometry;
import tools.jackson.databind.JsonNode;

class WeatherTest {

  private static final long SEED = 8;
  private static final String IMPORTS = Instance.INSIGHTS + "/weather/imports";
  private static final String SEARCH = Instance.INSIGHTS + "/weather/search";
  private static final String HEADER =
      "station,captured_at,lat,lon,temperature_c,pressure_hpa,humidity_pct,wind_kph\n";

  private final Instance service = Instance.shared();

  private record Made(
      String station, Location at, int pressure, int humidity, @Nullable Integer wind) {}

  @Test
  void randomSearchesGiveTheBruteForceAnswer() {
    var random = new Random(SEED);
    var shapes = new Shapes(random);
    List<Made> made =
        IntStream.range(0, 1200)
            .mapToObj(
                n ->
                    new Made(
                        "S" + n,
                        shapes.place(),
                        random.nextInt(980, 1040),
                        random.nextInt(101),
                        n % 9 == 0 ? null : random.nextInt(60)))
            .toList();
    service.importWeather(
        "",
        made.stream()
            .map(
                row ->
                    "%s,2010-01-01 10:00,%s,%s,5,%s,%s,%s\n"
                        .formatted(
                            row.station,
                            row.at.lat(),
                            row.at.lon(),
                            row.pressure,
                            row.humidity,
                            Objects.toString(row.wind, "")))
            .collect(joining("", HEADER, "")));

    for (int search = 0; search < 25; search++) {
      Geometry area = shapes.polygon();
      int pressure = random.nextInt(975, 1000);
      int humidity = random.nextInt(50, 101);
      int wind = random.nextInt(20);
      var filters =
          Map.of(
              "area",
              Shapes.toJson(area),
              "from",
              "2010-01-01",
              "to",
              "2010-01-01",
              "limit",
              20,
              "pressureHpa",
              Map.of("min", pressure, "max", pressure + 40),
              "humidityPct",
              Map.of("max", humidity),
              "windKph",
              Map.of("min", wind));

      assertThat(
              service.searchAll(SEARCH, filters).stream()
                  .map(item -> item.path("station").asString()))
          .containsExactlyInAnyOrderElementsOf(
              made.stream()
                  .filter(row -> row.pressure >= pressure && row.pressure <= pressure + 40)
                  .filter(row -> row.humidity <= humidity && row.wind != null && row.wind >= wind)
                  .filter(row -> Shapes.covers(area, row.at))
                  .map(Made::station)
                  .toList());
    }
  }

  @Test
  void aMetarFileIsConvertedAndItsRowsWithoutAPositionAreRejected() {
    JsonNode job =
        service.importWeather(
            "",
            """
            No errors
            data source=metars
            4 results
            raw_text,station_id,observation_time,latitude,longitude,temp_c,dewpoint_c,wind_speed_kt,altim_in_hg,sea_level_pressure_mb,sky_cover,sky_cover
            x,AAAA,2011-05-02T00:40:00Z,26.9,-90.5,20.0,10.0,10,29.92,,FEW,
            x,AAAA,2011-05-02T00:40:00Z,26.9,-90.5,20.0,10.0,10,29.92,,FEW,
            x,BBBB,2011-05-02T00:40:00Z,,,20.0,10.0,10,29.92,,,
            x,CCCC,2011-05-02T00:40:00Z,1,2,3.0,3.4,,,1001.5,,
            """);

    assertThat(counts(job)).containsExactly(2, 0, 1, 1);
    assertThat(rejects(job)).contains("7,\"Rejected: latitude is required");
    assertThat(on("2011-05-02").stream().map(WeatherTest::values))
        .containsExactly("\"CCCC\" 3.0 1001.5 100.0 null", "\"AAAA\" 20.0 1013.2 52.5 18.5");
    var evening = Map.of("from", "2011-05-01", "to", "2011-05-01", "zone", "America/Chicago");
    assertThat(service.searchAll(SEARCH, evening)).isEqualTo(on("2011-05-02"));
  }

  @Test
  void aFileImportsOnceAndCanBeUpdatedAndUndone() {
    String file = HEADER + "Sé,2012-01-01T10:00:00Z,40,-0.00,-0.0,1000,50,10\n";
    JsonNode first = service.importWeather("", file);
    assertThat(on("2012-01-01"))
        .singleElement()
        .matches(item -> item.path("code").asString().equals("WTH-20120101-000001"));

    assertThat(counts(service.importWeather("?update", file))).containsExactly(0, 0, 1, 0);
    assertThat(counts(service.importWeather("?update", file.replace(",40,", ",-40,"))))
        .containsExactly(0, 1, 0, 0);
    assertThat(on("2012-01-01"))
        .singleElement()
        .matches(item -> item.at("/location/lat").asInt() == -40);

    service.api().post(IMPORTS + "/" + first.path("id").asString() + "/undo");
    await().until(() -> on("2012-01-01").isEmpty());
  }

  @Test
  void eachWorkspaceHasItsOwnReadings() {
    String file = HEADER + "Same,2014-01-01T10:00:00Z,40,3,5,1000,50,10\n";
    service.importWeather("", file);
    try (Instance other = service.inNewWorkspace()) {
      assertThat(other.searchAll(SEARCH, Map.of())).isEmpty();

      assertThat(counts(other.importWeather("", file.replace(",10\n", ",20\n"))))
          .containsExactly(1, 0, 0, 0);

      assertThat(other.searchAll(SEARCH, Map.of()))
          .singleElement()
          .matches(item -> item.path("windKph").asInt() == 20);
      assertThat(other.status().path("weatherReadings").asInt()).isOne();
    }
    assertThat(on("2014-01-01"))
        .singleElement()
        .matches(item -> item.path("windKph").asInt() == 10);
  }

  @Test
  void aDryRunShowsTheReadingsOfAMappedSpreadsheetAndWritesNothing() {
    JsonNode job =
        service.importWeather(
            "?dry-run&zone=Europe/Madrid&map=wind_kph=Viento",
            "Station;Captured at;Lat;Lon;Viento\nRetiro;25/01/2013 10:00;40,4;-3,7;12,5\n");

    assertThat(job.at("/sample/0/capturedAt").asString()).isEqualTo("2013-01-25T09:00:00Z");
    assertThat(job.at("/sample/0/windKph").asDouble()).isEqualTo(12.5);
    assertThat(on("2013-01-25")).isEmpty();
  }

  @Test
  void anOptionOfIncidentsAndARangeUpsideDownAreRefused() {
    assertThat(service.api().post(IMPORTS + "?source=x", HEADER).expect(400).text("detail"))
        .contains("'source' is not a known");
    assertThat(
            service
                .api()
                .post(SEARCH, Map.of("windKph", Map.of("min", 2, "max", 1)))
                .expect(400)
                .text("detail"))
        .contains("windKph.min");
  }

  private String rejects(JsonNode job) {
    return service.api().get(IMPORTS + "/" + job.path("id").asString() + "/rejects").body();
  }

  private List<JsonNode> on(String day) {
    return service.searchAll(SEARCH, Map.of("from", day, "to", day));
  }

  private static Stream<Integer> counts(JsonNode job) {
    return Stream.of("created", "updated", "duplicates", "rejected")
        .map(name -> job.path(name).asInt());
  }

  private static String values(JsonNode reading) {
    return Stream.of("station", "temperatureC", "pressureHpa", "humidityPct", "windKph")
        .map(name -> reading.path(name).toString())
        .collect(joining(" "));
  }
}
