package io.tablero.systemtests.stress;

import static io.tablero.systemtests.RunningSystem.PROCESSES;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tablero.launcher.system.ProcessStatus;
import io.tablero.systemtests.ChangeReader;
import io.tablero.systemtests.Pager;
import io.tablero.systemtests.RunningSystem;
import io.tablero.systemtests.Subscriber;
import io.tablero.testing.Api;
import io.tablero.testing.Api.Reply;
import io.tablero.testing.Together;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer.OrderAnnotation;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestInstance.Lifecycle;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

/**
 * Each trial must end in right answers or clear refusals, while no process dies and another
 * workspace is paged. Times are printed, and never asserted.
 */
@ExtendWith(RunningSystem.class)
@TestInstance(Lifecycle.PER_CLASS)
@TestMethodOrder(OrderAnnotation.class)
class StressIT {

  private static final String INCIDENTS = "/api/v1/incidents";
  private static final String SEARCH = "/api/v1/insights/incidents/search";
  private static final Duration LONG = Duration.ofMinutes(Size.of(1, 10));

  private final AtomicInteger trials = new AtomicInteger();
  private PageProbe probe;
  private Api api;
  private CarefulClient client;
  private List<Long> pids;
  private volatile boolean over;
  private CompletableFuture<List<Long>> pages;

  @BeforeEach
  void startPaging() throws IOException {
    probe = probe == null ? new PageProbe() : probe;
    api =
        RunningSystem.anonymous()
            .as(RunningSystem.newWorkspaceKey("stress-" + trials.incrementAndGet()));
    client = new CarefulClient(api);
    pids = pids();
    over = false;
    pages =
        CompletableFuture.supplyAsync(
            () -> probe.pageUntil(() -> over), task -> new Thread(task).start());
  }

  @AfterEach
  void everyPageArrivedAndNothingDied(TestInfo trial) {
    over = true;
    assertThat(pids()).containsAll(pids);
    List<Long> times = pages.join().stream().sorted().toList();
    System.out.printf(
        "Stress %s %s; %d pages, median %d ms, slowest %d ms%n",
        trial.getDisplayName(),
        client,
        times.size(),
        times.get(times.size() / 2),
        times.get(times.size() - 1));
  }

  @AfterAll
  void stopPaging() {
    probe.close();
  }

  /** Last, since at full size it fills the memory of insights-service. */
  @Test
  @Order(Order.DEFAULT + 1)
  void theLargestIncidentsAreReadThroughListsTheFeedAnExportAndInsights() throws Exception {
    int count = Size.of(24, 5000);
    var feed = new ChangeReader(api);

    Set<String> codes = Set.copyOf(inParallel(4, count, number -> create(largest(number))));

    await().atMost(LONG).until(() -> Set.copyOf(feed.catchUp()).size() == count);
    List<Supplier<List<String>>> readers =
        List.of(() -> listed(""), () -> listed("&status=active"), this::exportedCodes);
    assertThat(Together.run(readers.size(), reader -> readers.get(reader).get()))
        .allSatisfy(read -> assertThat(Set.copyOf(read)).hasSameSizeAs(read).isEqualTo(codes));
    int held = heldByInsights(count);
    assertThat(searched()).hasSize(held).doesNotHaveDuplicates().allMatch(codes::contains);
  }

  @Test
  void clientsOnOneIncidentAndOnOneDedupKeyLoseNothing() {
    int count = 32 * Size.of(1, 50);
    String incident = INCIDENTS + "/" + create(Map.of("title", "Contested"));

    inParallel(
        32,
        count,
        n -> client.post(incident + "/comments", Map.of("text", "No. " + n)).expect(201));
    List<Reply> reports =
        inParallel(
            32, count, n -> client.post(INCIDENTS, Map.of("title", "Storm", "dedupKey", "one")));

    assertThat(api.all(incident + "/comments?limit=1000"))
        .map(comment -> comment.path("text"))
        .hasSize(count)
        .doesNotHaveDuplicates();
    assertThat(reports)
        .allMatch(reply -> reply.status() <= 201)
        .map(reply -> reply.text("code"))
        .containsOnly(reports.get(0).text("code"));
    assertThat(
            api.get(INCIDENTS + "/" + reports.get(0).text("code")).json().path("version").asInt())
        .isEqualTo(count);
  }

  @Test
  void writesThatMeetAFrozenStoreAreRefusedOrKeptOnce() throws Exception {
    var feed = new ChangeReader(api);
    List<String> codes = new CopyOnWriteArrayList<>();
    var thawed = new AtomicBoolean();
    var writing =
        CompletableFuture.runAsync(
            () ->
                Together.run(
                    Size.of(8, 64),
                    writer -> {
                      while (!thawed.get()) {
                        codes.add(create(Map.of("title", "Frozen")));
                      }
                      return writer;
                    }));
    await().until(() -> codes.size() > Size.of(10, 500) || writing.isDone());

    RunningSystem.freeze(PROCESSES.pid("store"), Duration.ofSeconds(Size.of(1, 45)));
    thawed.set(true);
    writing.join();

    assertThat(listed("")).containsExactlyInAnyOrderElementsOf(codes);
    await().until(() -> Set.copyOf(feed.catchUp()).size() == codes.size());
  }

  @Test
  void aFastSubscriberIsServedBesideSlowOnes() throws Exception {
    try (var hanging = new Pager();
        var fast = new Subscriber(api, Map.of())) {
      hanging.answer(false);
      List<String> slow =
          inParallel(
              4,
              Size.of(20, 100),
              n ->
                  client
                      .post(
                          "/api/v1/subscriptions",
                          Map.of("channel", "webhook", "target", hanging.url()))
                      .expect(201)
                      .header("Location"));
      List<Long> millis = new ArrayList<>();

      for (int incident = 0; incident < Size.of(3, 60); incident++) {
        String code = create(Map.of("title", "Heard"));
        Instant accepted = Instant.now();
        await().pollInterval(Duration.ofMillis(20)).until(() -> fast.incidents().contains(code));
        millis.add(Duration.between(accepted, Instant.now()).toMillis());
      }

      System.out.println("Stress: milliseconds to the fast subscriber " + millis);
      inParallel(4, slow.size(), n -> api.delete(slow.get(n)).expect(204));
    }
  }

  @Test
  void slowSendersAndReadersLeaveRoomForOthers() throws Exception {
    List<String> large = inParallel(4, Size.of(4, 60), number -> create(largest(number)));
    String attachment =
        api.with("Content-Type", "application/octet-stream")
            .post(
                INCIDENTS + "/" + large.get(0) + "/attachments?name=large",
                new byte[Size.of(8, 50) << 20])
            .expect(201)
            .header("Location");
    String report = "{\"title\": \"Slow\"" + " ".repeat(100) + "}";
    List<String> reads =
        List.of(attachment, "/api/v1/exports/incidents.csv", INCIDENTS + "?limit=1000");
    List<SlowClient> slow = new ArrayList<>();
    for (int number = 0; number < Size.of(12, 150); number++) {
      slow.add(new SlowClient(api, "POST " + INCIDENTS, report));
      slow.add(new SlowClient(api, "GET " + reads.get(number % reads.size()), ""));
    }

    for (int second = 0; second < Size.of(1, 45); second++) {
      for (SlowClient one : slow) {
        one.trickle();
      }
      api.get(INCIDENTS + "/" + create(Map.of("title", "Quick"))).expect(200);
      Thread.sleep(1000);
    }

    List<Integer> statuses = new ArrayList<>();
    for (SlowClient one : slow) {
      try (one) {
        statuses.add(one.finish());
      }
    }
    System.out.println(
        "Stress: slow clients got "
            + statuses.stream().collect(groupingBy(status -> status, counting())));
    assertThat(statuses).isSubsetOf(200, 201, 503).contains(200, 201);
    await()
        .untilAsserted(
            () ->
                assertThat(exportedLines().filter(line -> line.contains("Slow")))
                    .hasSize(Collections.frequency(statuses, 201)));
  }

  @Test
  void anImportOfOneRowForEachOfManyDaysIsListedExportedAndSearched() {
    int days = Size.of(100, 20_000);
    String file =
        IntStream.range(0, days)
            .mapToObj(day -> LocalDate.of(1960, 1, 1).plusDays(day) + ",Daily,open")
            .collect(joining("\n", "captured_at,title,status\n", "\n"));

    String job =
        api.with("Content-Type", "text/csv")
            .post("/api/v1/imports", file)
            .expect(202)
            .header("Location");

    JsonNode ended =
        await()
            .atMost(LONG)
            .until(
                () -> api.get(job).json(),
                state -> state.path("state").asString().matches("done|failed"));
    assertThat(ended.path("created").asInt()).as("%s", ended).isEqualTo(days);
    for (String filter : List.of("", "&status=active")) {
      assertThat(listed(filter)).hasSize(days).doesNotHaveDuplicates();
    }
    assertThat(exportedCodes()).hasSize(days);
    assertThat(heldByInsights(days)).isEqualTo(days);
  }

  private String create(Map<String, ?> incident) {
    return client.post(INCIDENTS, incident).expect(201).text("code");
  }

  /** Waits until it holds them all, or says that its memory is full. */
  private int heldByInsights(int all) {
    return await()
        .atMost(LONG)
        .until(
            () -> api.get("/api/v1/insights/status").expect(200).json(),
            status ->
                status.path("incidents").asInt() == all
                    || status.path("problem").asString("").contains("TABLERO_INSIGHTS_MEMORY_MIB"))
        .path("incidents")
        .asInt();
  }

  private List<String> listed(String filter) {
    return walk(
        cursor ->
            api.get(
                INCIDENTS + "?limit=1000" + filter + (cursor == null ? "" : "&cursor=" + cursor)));
  }

  private List<String> searched() {
    return walk(
        cursor ->
            api.post(
                SEARCH,
                cursor == null ? Map.of("limit", 1000) : Map.of("limit", 1000, "cursor", cursor)));
  }

  private List<String> exportedCodes() {
    return exportedLines().skip(1).map(line -> line.replaceFirst("\"?([^,\"]*).*", "$1")).toList();
  }

  /** Streamed, as it may be larger than this JVM's heap. */
  private Stream<String> exportedLines() {
    var request =
        HttpRequest.newBuilder(api.base().resolve("/api/v1/exports/incidents.csv"))
            .header("Authorization", api.headers().get("Authorization"));
    var reply =
        HttpClient.newHttpClient()
            .sendAsync(
                request.version(HttpClient.Version.HTTP_1_1).build(),
                HttpResponse.BodyHandlers.ofLines())
            .join();
    assertThat(reply.statusCode()).isEqualTo(200);
    return reply.body();
  }

  /** The codes on every page, from a request that takes a cursor, which is null at first. */
  private static List<String> walk(Function<String, Reply> request) {
    List<String> codes = new ArrayList<>();
    String cursor = null;
    do {
      JsonNode page = request.apply(cursor).expect(200).json();
      page.path("items").forEach(item -> codes.add(item.path("code").asString()));
      cursor = page.hasNonNull("next") ? page.path("next").asString() : null;
    } while (cursor != null);
    return codes;
  }

  private static <T> List<T> inParallel(int clients, int count, IntFunction<T> task) {
    return Together.run(
            clients,
            first ->
                IntStream.iterate(first, n -> n < count, n -> n + clients).mapToObj(task).toList())
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  /** Every field at its limit, in text that does not compress well. */
  private static Map<String, Object> largest(int number) {
    var random = new Random(number);
    Map<String, Object> incident = new HashMap<>();
    for (String field : List.of("title", "category", "reporter", "externalId", "dedupKey")) {
      incident.put(field, text(random, '一', 2000, 1000));
    }
    incident.put("description", text(random, '一', 2000, 30_000));
    incident.put(
        "attributes",
        IntStream.range(0, 200)
            .boxed()
            .collect(toMap(n -> "a" + n, n -> text(random, 'a', 26, 1295))));
    return incident;
  }

  private static String text(Random random, char first, int letters, int length) {
    return new String(random.ints(length, first, first + letters).toArray(), 0, length);
  }

  private static List<Long> pids() {
    return PROCESSES.status().stream()
        .filter(process -> !process.id().contains("worker"))
        .map(ProcessStatus::pid)
        .toList();
  }
}
