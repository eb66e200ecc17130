package io.tablero.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.azure.core.http.HttpHeaderName;
import com.azure.core.http.policy.HttpPipelinePolicy;
import com.azure.data.tables.TableClientBuilder;
import io.tablero.testing.FaultProxy;
import io.tablero.testing.TestStore;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The suite on the embedded store, and what only its counters can show. */
class EmbeddedStoreTest extends StorageSuite {

  @Override
  String connectionString() {
    return TestStore.shared().connectionString();
  }

  @Test
  void aPageReadsWhatItNeedsAndNeverMoreThanItsBound() {
    var sequences = new Sequences(storage.table("counters"), "INC");
    CodeRange range = sequences.reserve(DAY, 5300);
    table.upsertAll(IntStream.range(0, range.size()).mapToObj(n -> range.get(n).row()).toList());
    var list = new NewestFirst(table, sequences);

    assertThat(list.page(Days.ALL, new PageRequest(50, null), Optional::of).items()).hasSize(50);
    long forFirstPage = scanned();
    assertThat(forFirstPage).isBetween(50L, 55L);

    Page<Row> nothing = list.page(Days.ALL, new PageRequest(50, null), row -> Optional.empty());
    assertThat(nothing.items()).isEmpty();
    assertThat(nothing.next()).isNotNull();
    assertThat(scanned() - forFirstPage).isBetween(4900L, 5020L);
  }

  @Test
  void pagesOfHeavyRowsListEachOnceAndReadLittleElse() {
    var sequences = new Sequences(storage.table("counters"), "INC");
    CodeRange range = sequences.reserve(DAY, 300);
    var random = new Random(1);
    String text = new String(random.ints(300_000, 'a', 'z').toArray(), 0, 300_000);
    List<Code> codes = IntStream.range(0, range.size()).mapToObj(range::get).toList();
    // The oldest sixty are heavy.
    table.upsertAll(
        codes.stream()
            .map(code -> code.row().put("Text", code.number() <= 60 ? text : ""))
            .toList());

    assertThat(everyPage(new NewestFirst(table, sequences), Days.ALL, 1000))
        .isEqualTo(codes.stream().sorted(Comparator.reverseOrder()).toList());
    assertThat(scanned()).isLessThan(2L * codes.size());
  }

  /** Each instance leaves the end of its last block unused. */
  @ParameterizedTest(name = "instances that issued {0} codes, {1} days apart")
  @CsvSource({"'130', 0", "'260', 0", "'120 49', 0", "'120 5 20 1', 0", "'120 3 3 3 3 3 3', 1"})
  void aFirstPageOfFiftyScansAtMostSeventyFiveRows(String issued, int daysApart) {
    Table counters = storage.table("counters");
    LocalDate day = DAY;
    for (String count : issued.split(" ", -1)) {
      day = day.plusDays(daysApart);
      List<Code> codes = new Sequences(counters, "INC").next(day, Integer.parseInt(count));
      table.upsertAll(codes.stream().map(Code::row).toList());
    }
    var list = new NewestFirst(table, new Sequences(counters, "INC"));
    long before = TestStore.shared().stats(prefix + "counters").scanned();

    assertThat(list.page(Days.ALL, new PageRequest(50, null), Optional::of).items()).hasSize(50);

    long directory = TestStore.shared().stats(prefix + "counters").scanned() - before;
    assertThat(scanned() + directory).isLessThanOrEqualTo(75);
  }

  @Test
  void theNextBlockOfNumbersIsFetchedBeforeItIsNeeded() {
    var sequences = new Sequences(table, "INC");

    sequences.next(DAY, 60);

    await().until(() -> sequences.issued(Days.ALL).findAny().orElseThrow().size() == 200);
    long reads = scanned();
    assertThat(sequences.next(DAY, 60).get(59).number()).isEqualTo(120);
    assertThat(scanned()).isEqualTo(reads);
  }

  /** A new SDK that words a request differently would otherwise only be several times slower. */
  @Test
  void theSdksEverydayRequestsTakeTheFastPath() {
    List<String> servers = new CopyOnWriteArrayList<>();
    HttpPipelinePolicy noteServer =
        (call, next) ->
            next.process()
                .doOnNext(reply -> servers.add(reply.getHeaderValue(HttpHeaderName.SERVER)));
    var builder = new TableClientBuilder().connectionString(connectionString());
    table.upsertAll(List.of(Row.of("p", "old")));
    var client = builder.tableName(prefix + "rows").addPolicy(noteServer).buildClient();
    var noted =
        new Table(
            new WorkspaceClients<>(null, any -> client, any -> {}, any -> {}),
            new CircuitBreaker(System::nanoTime),
            Backoff.PROMPT);

    noted.commit(Write.insert(Row.of("p", "a").put("At", Instant.EPOCH).put("Lat", 19.4)));
    Row read = noted.find("p", "a").orElseThrow();
    noted.commit(
        Write.replace(read, read.copy()),
        Write.insert(Row.of("p", "b")),
        Write.upsert(Row.of("p", "c")),
        Write.deleteAnyVersion(Row.of("p", "old")));
    noted.commit(Write.upsert(read.copy()));
    noted.commit(Write.deleteAnyVersion(read));
    noted.first(Filter.partition("p"), 10, "Lat");

    assertThat(servers).hasSize(6).containsOnly("Tablero-Store");
  }

  /** One after another, the renewals would take twice as long as the visibility. */
  @Test
  @Execution(ExecutionMode.CONCURRENT)
  void workThatOutlastsItsVisibilityIsNotHandedOutAgain() throws Exception {
    List<String> sent = IntStream.range(0, 30).mapToObj(n -> "slow " + n).toList();
    sent.forEach(storage.queue("work", 1)::send);
    List<String> started = new CopyOnWriteArrayList<>();
    var finish = new CompletableFuture<Void>();
    var brief = new QueueWorker.Options(40, 0, Duration.ofSeconds(3), Duration.ofMillis(50), 5);

    try (var proxy = new FaultProxy(connectionString(), Set.of(FaultProxy.Service.QUEUE))) {
      WorkQueue queue = Storage.connect(proxy.connectionString(), prefix).queue("work", 1);
      proxy.plan(request -> FaultProxy.Fault.DELAY);
      Consumer<String> handler =
          body -> {
            started.add(body);
            finish.join();
          };
      try (var worker = new QueueWorker(queue, brief, handler)) {
        worker.start();
        await().during(Duration.ofSeconds(4)).until(() -> started.size() >= sent.size());
        finish.complete(null);
        await().until(() -> queue.length() == 0);
      }
    }

    assertThat(started).containsExactlyInAnyOrderElementsOf(sent);
  }

  private long scanned() {
    return TestStore.shared().stats(prefix + "rows").scanned();
  }
}
