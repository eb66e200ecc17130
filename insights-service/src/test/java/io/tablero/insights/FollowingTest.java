package io.tablero.insights;

import static io.tablero.insights.Instance.SEARCH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tablero.contracts.events.Event;
import io.tablero.contracts.incidents.IncidentView;
import io.tablero.contracts.incidents.Location;
import io.tablero.insights.cluster.RecordKind;
import io.tablero.insights.cluster.TileQuery;
import io.tablero.insights.incidents.IncidentFacts;
import io.tablero.storage.Code;
import io.tablero.storage.Lane;
import io.tablero.storage.LocalDays;
import io.tablero.storage.Workspace;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class FollowingTest {

  private static final long SEED = 5;

  private final Instance service = Instance.shared();
  private final StubIncidents source = service.incidents();
  private final Inventions inventions = new Inventions(SEED);

  @Test
  void repeatedAndShuffledEventsEndInTheLatestState() {
    LocalDate day = LocalDate.of(2001, 1, 1);
    List<Event> events = new ArrayList<>();
    for (int number = 1; number <= 60; number++) {
      IncidentView last = null;
      for (int version = 1; version <= 4; version++) {
        last = inventions.incident(code(day, number), version); // Each lies somewhere else.
        events.addAll(Collections.nCopies(2, source.store(last)));
      }
      if (number % 3 == 0) {
        events.add(source.delete(last));
      }
    }
    Collections.shuffle(events, new Random(SEED));

    source.announce(events.toArray(Event[]::new));

    assertThat(on(day)).hasSize(40);
    assertModelEqualsSource();
  }

  @Test
  void incidentsOfOnePlaceStayWholeWhileTheyGrowShrinkAndGo() {
    LocalDate day = LocalDate.of(2009, 1, 1);
    var random = new Random(SEED);
    List<Integer> numbers = new ArrayList<>(IntStream.rangeClosed(1, 150).boxed().toList());
    for (int version = 1; version <= 4; version++) {
      Collections.shuffle(numbers, random);
      List<IncidentView> changed = new ArrayList<>();
      for (int number : numbers.subList(0, 100)) {
        var text = Map.of("text", "é\"]".repeat(1 << random.nextInt(13)));
        changed.add(inventions.incident(code(day, number), version, new Location(40, -3), text));
      }
      source.importAll(changed);
      service.catchUp();
      source.announce(source.delete(changed.get(0)));
      numbers.remove(0);

      service.catchUp();
      assertModelEqualsSource();
    }
  }

  @Test
  void commentsAreFoundThroughMovesAndLateEventsUntilTheIncidentIsDeleted() {
    Code code = code(LocalDate.of(2010, 1, 1), 1);
    Event late = source.comment(inventions.incident(code, 2), "The gasket split");
    source.announce(source.store(inventions.incident(code, 3, new Location(40, -3), Map.of())));
    service.catchUp();
    source.announce(late);
    assertThat(total("gaskets")).isOne();

    IncidentView moved =
        inventions.incident(code, 4, new Location(-30, 150), Map.of("host", "pump-7.plant"));
    source.announce(source.store(moved));
    assertThat(total("gasket pump-7")).isOne();

    IncidentView last = inventions.incident(code, 5, null, Map.of());
    source.announce(source.comment(last, "So did the flange"));
    assertThat(total("gasket flange")).isOne();
    assertThat(total("pump-7")).isZero();

    source.announce(source.delete(last), late);
    assertThat(total("gasket")).isZero();
  }

  @Test
  void anIncidentWithTooManyWordsForItsBlockIsFoundOnceAsItGrowsMovesShrinksAndGoes() {
    Code code = code(LocalDate.of(2012, 1, 1), 1);
    var here = new Location(40, -3);
    var many = Map.of("log", "valve " + IntStream.range(0, 2000).boxed().toList());
    source.announce(source.comment(inventions.incident(code, 2, here, Map.of()), "A piston"));
    assertThat(total("piston")).isOne();

    source.announce(source.store(inventions.incident(code, 3, here, many)));
    assertThat(total("piston valve")).isOne();
    source.announce(source.store(inventions.incident(code, 4, new Location(-30, 150), many)));
    assertThat(total("piston valve")).isOne();
    IncidentView last = inventions.incident(code, 5, new Location(-30, 150), Map.of());
    source.announce(source.store(last));
    assertThat(List.of(total("piston"), total("piston valve"))).containsExactly(1, 0);

    source.announce(source.delete(last));
    assertThat(total("piston")).isZero();
    assertModelEqualsSource();
  }

  /** After a failure the follower first looks ahead for deletions, as it does when it is behind. */
  @Test
  void aBacklogOfCommentsReadsEachIncidentOnce() {
    try (Instance own = service.inNewWorkspace()) {
      StubIncidents feed = own.incidents();
      LocalDate day = LocalDate.of(2013, 1, 1);
      feed.announce(feed.store(inventions.incident(code(day, 1), 1)));
      own.catchUp();
      feed.setDown(true);
      await().until(() -> own.status().hasNonNull("problem"));
      int readsBefore = feed.requests("/internal/incidents");
      for (int number = 1; number <= 20; number++) {
        feed.announce(feed.comment(inventions.incident(code(day, number), 2), "A winch"));
      }

      feed.setDown(false);
      own.catchUp();

      assertThat(own.search(Map.of("text", "winch")).path("total").asInt()).isEqualTo(20);
      assertThat(feed.requests("/internal/incidents") - readsBefore).isEqualTo(20);
    }
  }

  @Test
  void aRangeBringsItsComments() {
    IncidentView incident = inventions.incident(code(LocalDate.of(2011, 1, 1), 1), 2);
    source.comment(incident, "Waiting for a crane");

    source.importAll(List.of(incident));

    assertThat(total("crane")).isOne();
  }

  @Test
  void aTombstoneInARangeOutranksALateEvent() {
    LocalDate day = LocalDate.of(2002, 1, 1);
    IncidentView deleted = inventions.incident(code(day, 2), 1);
    Event created = source.store(deleted);
    source.delete(deleted);
    List<IncidentView> kept =
        List.of(inventions.incident(code(day, 3), 1), inventions.incident(code(day, 1), 1));
    source.importAll(kept);
    service.catchUp();

    source.announce(created);

    assertThat(on(day)).isEqualTo(kept);
  }

  @Test
  void anUndoRemovesRowsAndLeavesRoomForThoseNotYetWritten() {
    LocalDate day = LocalDate.of(2003, 1, 1);
    List<IncidentView> imported =
        List.of(inventions.incident(code(day, 1), 1), inventions.incident(code(day, 3), 1));
    source.importAll(imported);
    assertThat(on(day)).hasSize(2);

    source.undo(imported);
    assertThat(on(day)).isEmpty();
    IncidentView between = inventions.incident(code(day, 2), 1);
    source.announce(source.store(between));

    assertThat(on(day)).containsExactly(between);
  }

  @Test
  void whileTheSourceIsDownAnswersGoOnAndSayThatTheyMayBeIncomplete() {
    source.announce(source.store(inventions.incident(code(LocalDate.of(2004, 1, 1), 1), 1)));
    service.catchUp();
    source.setDown(true);
    try {
      JsonNode found = service.search(Map.of());
      assertThat(found.path("total").asInt()).isEqualTo(source.newestFirst().size());
      assertThat(found.path("caughtUp").asBoolean()).isFalse();
      assertThat(found.path("warning").asString()).contains("may be incomplete");
      assertThat(service.api().get(Instance.INSIGHTS + "/stats").text("warning"))
          .contains("may be incomplete");
      await()
          .until(() -> service.status().path("problem").asString("").contains("incidents-service"));
    } finally {
      source.setDown(false);
    }
    service.catchUp();
    assertThat(service.search(Map.of()).path("warning").isNull()).isTrue();
  }

  @Test
  void underSteadyWritesAnAnswerThatIsCaughtUpHoldsTheLatestAndMostAre() {
    LocalDate day = LocalDate.of(2007, 1, 1);
    service.catchUp();
    int caughtUp = 0;
    for (int written = 1; written <= 20; written++) {
      source.announce(source.store(inventions.incident(code(day, written), 1)));
      JsonNode found = service.search(Map.of("from", day, "to", day));
      if (found.path("caughtUp").asBoolean()) {
        assertThat(found.path("total").asInt()).isEqualTo(written);
        caughtUp++;
      }
    }
    assertThat(caughtUp).isGreaterThan(10);
  }

  /** Answers how often it has been asked, and lets something happen the first time. */
  public record Interrupted() implements TileQuery<IncidentFacts, Integer> {
    static final AtomicInteger asked = new AtomicInteger();
    static volatile Runnable meanwhile;

    @Override
    public RecordKind<IncidentFacts> kind() {
      return IncidentFacts.KIND;
    }

    @Override
    public LocalDays days() {
      return LocalDays.of(null, null, null);
    }

    @Override
    public Integer answer(Stream<InTile<IncidentFacts>> records) {
      if (asked.incrementAndGet() == 1) {
        meanwhile.run();
      }
      return asked.get();
    }
  }

  @Test
  void aQueryIsRepeatedIfAnIncidentChangedTileDuringIt() {
    Code code = code(LocalDate.of(2008, 1, 1), 1);
    source.announce(source.store(inventions.incident(code, 1, new Location(40, -3), Map.of())));
    service.catchUp();
    Interrupted.meanwhile =
        () -> {
          source.announce(
              source.store(inventions.incident(code, 2, new Location(-30, 150), Map.of())));
          service.catchUp();
        };

    var answer =
        Workspace.DEFAULT.call(() -> service.incidentModel().askEveryNode(new Interrupted()));

    assertThat(answer.shares().get(0)).isGreaterThan(1);
    assertThat(answer.freshness().caughtUp()).isTrue();
  }

  @Test
  void aFeedThatHasGoneBackEmptiesTheModel() {
    source.announce(source.store(inventions.incident(code(LocalDate.of(2005, 1, 1), 1), 1)));
    service.catchUp();

    source.forgetEverything();

    service.catchUp();
    assertThat(service.search(Map.of()).path("total").asInt()).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void aModelIsBuiltFromATrimmedFeedAndRecoversWhenTrimmingOvertakesIt(int entriesKept) {
    try (Instance own = service.inNewWorkspace()) {
      StubIncidents feed = own.incidents();
      List<IncidentView> all = inventions.incidents(20);
      // Each block looks to the service like one step.
      synchronized (feed) {
        feed.importAll(all.subList(0, 19));
        feed.trimAllBut(entriesKept);
      }
      own.catchUp();
      assertThat(Inventions.views(own.searchAll(SEARCH, Map.of()))).hasSize(19);

      synchronized (feed) {
        feed.announce(feed.delete(all.get(0)));
        feed.undo(List.of(all.get(14))); // Its lane's only row.
        feed.announce(feed.store(all.get(19)));
        feed.trimAllBut(entriesKept);
      }
      own.catchUp();

      assertThat(Inventions.views(own.searchAll(SEARCH, Map.of())))
          .hasSize(18)
          .isEqualTo(feed.newestFirst());
    }
  }

  @Test
  void aFullMemoryIsNamedAndStopsNeitherSearchesNorRemovals() {
    try (var small = new Instance("--tablero.insights.memory-mib=100")) {
      Map<String, String> large = Map.of("text", "x".repeat(200_000));
      for (int lane = 0; lane < 40; lane++) {
        LocalDate day = LocalDate.of(2006, 1, 1).plusDays(lane);
        small
            .incidents()
            .importAll(
                IntStream.rangeClosed(1, 15)
                    .mapToObj(number -> inventions.incident(code(day, number), 1, null, large))
                    .toList());
      }

      await()
          .atMost(Duration.ofMinutes(1))
          .until(
              () ->
                  small
                      .status()
                      .path("problem")
                      .asString("")
                      .contains("TABLERO_INSIGHTS_MEMORY_MIB"));

      JsonNode found = small.search(Map.of("limit", 1000));
      assertThat(found.path("caughtUp").asBoolean()).isFalse();
      assertThat(found.path("items").size())
          .as("a page of large incidents")
          .isBetween(1, found.path("total").asInt() - 1);
      assertThat(
              small
                  .api()
                  .post(Instance.INSIGHTS + "/weather/imports", "")
                  .expect(503)
                  .text("detail"))
          .contains("is full");

      List<IncidentView> loaded = Inventions.views(List.copyOf(found.path("items").values()));
      small.incidents().announce(small.incidents().delete(loaded.get(0)));
      small.incidents().undo(List.of(loaded.get(1)));

      await()
          .untilAsserted(
              () -> {
                for (IncidentView gone : loaded.subList(0, 2)) {
                  LocalDate day = Code.parse("INC", gone.code()).lane().day();
                  assertThat(
                          small
                              .search(Map.of("from", day, "to", day))
                              .path("items")
                              .findValuesAsString("code"))
                      .doesNotContain(gone.code());
                }
              });
    }
  }

  private void assertModelEqualsSource() {
    assertThat(Inventions.views(service.searchAll(SEARCH, Map.of("limit", 1000))))
        .isEqualTo(source.newestFirst());
    assertThat(service.status().path("incidents").asInt()).isEqualTo(source.newestFirst().size());
  }

  private int total(String text) {
    service.catchUp();
    return service.search(Map.of("text", text)).path("total").asInt();
  }

  private List<IncidentView> on(LocalDate day) {
    service.catchUp();
    return Inventions.views(service.searchAll(SEARCH, Map.of("from", day, "to", day)));
  }

  private static Code code(LocalDate day, int number) {
    return new Code("INC", new Lane(day, 0), number);
  }
}
