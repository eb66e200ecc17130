package io.tablero.incidents.imports;

import static io.tablero.incidents.Reports.each;
import static io.tablero.incidents.imports.Uploads.counts;
import static io.tablero.incidents.imports.Uploads.finished;
import static io.tablero.incidents.imports.Uploads.listFrom;
import static io.tablero.incidents.imports.Uploads.path;
import static io.tablero.incidents.imports.Uploads.rows;
import static io.tablero.incidents.imports.Uploads.run;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.tablero.imports.StalledJobSweep;
import io.tablero.imports.job.ImportCode;
import io.tablero.imports.job.Job;
import io.tablero.imports.job.JobFiles;
import io.tablero.imports.job.JobState;
import io.tablero.imports.job.Jobs;
import io.tablero.incidents.Instance;
import io.tablero.incidents.Troubled;
import io.tablero.incidents.incident.IncidentTables;
import io.tablero.storage.Code;
import io.tablero.storage.Filter;
import io.tablero.storage.Table;
import io.tablero.storage.Workspace;
import io.tablero.testing.Api;
import io.tablero.testing.FaultProxy;
import io.tablero.testing.FaultProxy.Fault;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Runs on small lanes and slices, so that a few hundred rows behave as millions do. */
class InterruptionsTest {

  private static final FaultProxy PROXY = Troubled.PROXY;
  private static final Instance INSTANCE = Troubled.INSTANCE;

  private final Api admin = INSTANCE.admin();
  private final Jobs jobs = INSTANCE.bean(Jobs.class);
  private final JobFiles files = INSTANCE.bean(JobFiles.class);
  private final LocalDate day = Instance.freshDay();
  private final String list = listFrom(day);

  @AfterEach
  void behave() {
    PROXY.behave();
  }

  @Test
  void countsABatchOnceWhenItsReplyIsLost() {
    AtomicBoolean lost = PROXY.once(Fault.LOST_REPLY, request -> isBatchWith("Leak 120", request));

    assertThat(counts(run(admin, rows(130, day, 1)))).containsExactly(130, 0, 0, 0);
    assertThat(lost).isTrue();
    assertThat(admin.all(list)).hasSize(130);
  }

  @Test
  void waitsWhileTheDiskIsFullAndThenFinishes() {
    var full = new AtomicBoolean();
    PROXY.plan(
        request -> {
          full.compareAndSet(false, isBatchWith("Leak 120", request));
          return full.get() && request.writes() ? Fault.DISK_FULL : Fault.NONE;
        });
    var job = CompletableFuture.supplyAsync(() -> run(admin, rows(130, day, 1)));
    await().untilTrue(full);

    assertThat(
            admin.post("/api/v1/incidents", Map.of("title", "No room")).expect(503).text("detail"))
        .contains("disk is full");
    PROXY.behave();

    assertThat(counts(job.join())).containsExactly(130, 0, 0, 0);
    assertThat(admin.all(list)).hasSize(130);
  }

  @Test
  void endsWithTheSameCountsIndexAndFeedWhenAWorkerLosesItsDayMidway() {
    String feed = admin.get("/api/v1/changes?latest=true").expect(200).text("next");
    Table incidents = INSTANCE.bean(IncidentTables.class).incidents();
    AtomicBoolean shutOut =
        before(
            "Leak 501",
            () ->
                incidents.deleteAll(Filter.partition(day.plusDays(1).toString()).prefix("fence")));
    // The second day takes two lanes and two slices.
    String file =
        rows(510, day.plusDays(1), 1).replace("1,closed", "1,open")
            + ("R-first," + day + ",Earlier,open\n").repeat(2);

    assertThat(counts(run(admin, file))).containsExactly(511, 0, 1, 0);
    assertThat(shutOut).isTrue();
    List<JsonNode> stored = admin.all(list);
    assertThat(stored).map(item -> item.path("externalId")).hasSize(511).doesNotHaveDuplicates();
    assertThat(admin.all(list + "&status=active")).hasSize(52);
    List<JsonNode> ranges =
        admin.get("/api/v1/changes?cursor=" + feed).json().path("items").valueStream().toList();
    assertThat(stored)
        .map(item -> item.path("code").asString())
        .allMatch(code -> ranges.stream().anyMatch(covers(code)));
  }

  @Test
  void countsWhatACancelledJobWroteAndUndoesIt() {
    ImportCode next = nextJob();
    // Two days are written at once, so the third begins only after the cancel.
    CyclicBarrier bothWriting =
        new CyclicBarrier(
            2,
            () -> {
              Instant cancelledAt =
                  Workspace.DEFAULT.call(() -> jobs.change(next, JobState::cancel)).updatedAt();
              // A worker looks at its job once a second.
              await()
                  .pollInterval(Duration.ofMillis(10))
                  .until(() -> Instant.now().isAfter(cancelledAt.plusSeconds(1)));
            });
    PROXY.plan(
        request -> {
          if (isBatchWith("Leak 0", request) || isBatchWith("Leak 1", request)) {
            assertThatCode(() -> bothWriting.await(1, TimeUnit.MINUTES)).doesNotThrowAnyException();
          }
          return Fault.NONE;
        });

    JsonNode job = run(admin, rows(30, day, 3));

    assertThat(job.path("state").asString()).isEqualTo("cancelled");
    assertThat(counts(job)).containsExactly(20, 0, 0, 0);
    assertThat(admin.all(list)).hasSize(20);
    admin.post(path(job) + "/undo");
    assertThat(finished(admin, path(job)).path("removed").asInt()).isEqualTo(20);
    assertThat(admin.all(list)).isEmpty();
  }

  @Test
  void cancelsAJobThatIsStillCheckingButNotOneThatIsDone() throws IOException {
    String waiting = Uploads.IMPORTS + "/" + withoutMessage();

    assertThat(admin.post(waiting + "/cancel").expect(200).text("state")).isEqualTo("cancelled");
    admin.post(path(run(admin, rows(1, day, 1))) + "/cancel").expect(409);
  }

  @Test
  void startsNoJobForAnUploadThatIsCutOff() {
    int jobsBefore = admin.all(Uploads.IMPORTS).size();
    InputStream broken =
        new InputStream() {
          @Override
          public int read() throws IOException {
            throw new IOException("The client died.");
          }
        };
    byte[] start = rows(2000, day, 1).getBytes(UTF_8);
    var body =
        BodyPublishers.ofInputStream(
            () -> new SequenceInputStream(new ByteArrayInputStream(start), broken));

    assertThatThrownBy(() -> admin.send("POST", Uploads.IMPORTS, body))
        .hasRootCauseMessage("The client died.");
    run(admin, rows(1, day, 1));

    assertThat(admin.all(Uploads.IMPORTS)).hasSize(jobsBefore + 1);
    assertThat(admin.all(list)).hasSize(1);
  }

  @Test
  void checksTheFileAsItArrivedWithoutFetchingItAgain() {
    ImportCode id = nextJob();
    AtomicBoolean deleted = before("CHECKING", () -> files.upload(id).delete());

    assertThat(counts(run(admin, rows(3, day, 1) + "R-3,never,Leak,open")))
        .containsExactly(3, 0, 0, 1);
    assertThat(deleted).isTrue();
  }

  @Test
  void sweepsAnUploadWhoseJobNeverStartedAndStillTakesARepeatOfItsRequest() {
    Api keyed = admin.with("Idempotency-Key", day.toString());
    ImportCode id = nextJob();
    CompletableFuture<Void> death = new CompletableFuture<>();
    AtomicBoolean uploaded = before("CHECKING", death::join);
    var first = CompletableFuture.runAsync(() -> Uploads.submit(keyed, rows(2, day, 1)));
    await().untilTrue(uploaded);

    sweepAfter(Duration.ofMinutes(9));
    assertThat(files.upload(id).exists()).isTrue();
    sweepAfter(Duration.ofMinutes(11));
    assertThat(files.upload(id).exists()).isFalse();

    JsonNode job = run(keyed, rows(2, day, 1));
    assertThat(job.path("id").asString()).isEqualTo(id.toString());
    assertThat(counts(job)).containsExactly(2, 0, 0, 0);
    death.complete(null);
    first.join();
  }

  @Test
  void resumesAJobWhoseMessageWasLostAndClearsItsFilesAway() throws IOException {
    ImportCode id = withoutMessage();

    sweepUntilOver(id);

    assertThat(counts(finished(admin, Uploads.IMPORTS + "/" + id))).containsExactly(2, 0, 0, 1);
    await().until(() -> !files.listAll().withWorkBefore(Instant.MAX).contains(id));
    admin.get(Uploads.IMPORTS + "/" + id + "/rejects").expect(200);
    sweepAfter(Duration.ofDays(31));
    admin.get(Uploads.IMPORTS + "/" + id + "/rejects").expect(404);
  }

  @Test
  void keepsNoCopyOfTheRowsThatARunningJobHasWritten() {
    PROXY.plan(request -> isBatchWith("Held up", request) ? Fault.BUSY : Fault.NONE);
    String fullChunk = ("R-0," + day + ",Leak\n").repeat(10_000);
    String file =
        "external_id,captured_at,title\n" + fullChunk + "R-1," + day.plusDays(1) + ",Held up";
    ImportCode id = ImportCode.of(Uploads.submit(admin, file).expect(202).text("id"));

    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> !files.upload(id).exists() && !files.chunk(id, 0).exists());

    assertThat(jobs.get(id).phase()).isEqualTo(JobState.Phase.IMPORTING);
    PROXY.behave();
    assertThat(counts(finished(admin, Uploads.IMPORTS + "/" + id))).containsExactly(2, 0, 9999, 0);
  }

  @Test
  void leavesAloneACheckThatIsStillRunning() {
    ImportCode next = nextJob();
    AtomicReference<Job> swept = new AtomicReference<>();
    before(
        "IMPORTING",
        () -> {
          sweepAfter(Duration.ofHours(1));
          swept.set(jobs.get(next));
        });

    run(admin, rows(1, day, 1));

    assertThat(swept.get().updatedAt()).isEqualTo(swept.get().startedAt());
  }

  @Test
  void resumesAnUndoWhoseProcessDiedBeforeItQueuedAnything() {
    ImportCode id = ImportCode.of(run(admin, rows(3, day, 1)).path("id").asString());
    await().until(() -> !files.listAll().withWorkBefore(Instant.MAX).contains(id));
    // The request never gets past its write of the new state.
    CompletableFuture<Void> death = new CompletableFuture<>();
    before(
        "UNDOING",
        () -> {
          jobs.change(id, JobState::undo);
          death.join();
        });
    var request =
        CompletableFuture.runAsync(() -> admin.post(Uploads.IMPORTS + "/" + id + "/undo"));
    await().until(() -> jobs.get(id).phase() == JobState.Phase.UNDOING);

    sweepUntilOver(id);

    assertThat(admin.all(list)).isEmpty();
    death.complete(null);
    request.join();
  }

  @Test
  void endsAsFailedAndNamesItsDaysInTheFeedWhenAChunkKeepsFailing() throws IOException {
    run(admin, rows(1, day, 1));
    String feed = admin.get("/api/v1/changes?latest=true").expect(200).text("next");
    ImportCode id = withoutMessage();
    // The chunk is under way, and its file is gone.
    jobs.checked(id, null, JobState.passed(0, 1));
    jobs.saveChunk(jobs.chunk(id, 0).begun(List.of(day)));

    sweepUntilOver(id);

    assertThat(jobs.get(id).phase()).isEqualTo(JobState.Phase.FAILED);
    assertThat(admin.get("/api/v1/changes?cursor=" + feed).json().path("items"))
        .anyMatch(covers(each(admin, list, "code").get(0)));
  }

  /** The code that the next upload will get. */
  private ImportCode nextJob() {
    Code last = jobs.nextId().code();
    return new ImportCode(last.withNumber(last.number() + 1));
  }

  private void sweepUntilOver(ImportCode id) {
    await()
        .until(
            () -> {
              sweepAfter(Duration.ofHours(1));
              return jobs.get(id).phase().isFinal();
            });
  }

  private static void sweepAfter(Duration time) {
    try {
      INSTANCE.bean(StalledJobSweep.class).sweep(Instant.now().plus(time));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private ImportCode withoutMessage() throws IOException {
    ImportCode id = jobs.nextId();
    String file = rows(2, day, 1) + "R-2,never,Leak,open";
    files.upload(id).write(new ByteArrayInputStream(file.getBytes(UTF_8)));
    return jobs.start(id, Instance.ADMIN, null, Map.of(), null).id();
  }

  /** Does something once, while the batch with this title is on its way to the store. */
  private static AtomicBoolean before(String title, Runnable action) {
    AtomicBoolean done = new AtomicBoolean();
    PROXY.plan(
        request -> {
          if (isBatchWith(title, request) && done.compareAndSet(false, true)) {
            Workspace.DEFAULT.run(action);
          }
          return Fault.NONE;
        });
    return done;
  }

  private static boolean isBatchWith(String title, FaultProxy.Request request) {
    return request.body().contains('"' + title + '"');
  }

  private static Predicate<JsonNode> covers(String text) {
    Code code = Code.parse("INC", text);
    return event ->
        Code.parse("INC", event.path("first").asString()).compareTo(code) <= 0
            && Code.parse("INC", event.path("last").asString()).compareTo(code) >= 0;
  }
}
