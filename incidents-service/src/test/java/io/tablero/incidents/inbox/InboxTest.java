package io.tablero.incidents.inbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.azure.core.util.BinaryData;
import com.azure.storage.blob.BlobContainerClientBuilder;
import com.azure.storage.blob.models.BlobItem;
import io.tablero.contracts.events.ImportEnded;
import io.tablero.imports.job.Job;
import io.tablero.imports.job.JobFiles;
import io.tablero.imports.job.JobState;
import io.tablero.imports.job.Jobs;
import io.tablero.incidents.Instance;
import io.tablero.incidents.imports.Uploads;
import io.tablero.storage.Storage;
import io.tablero.storage.Workspace;
import io.tablero.storage.feed.Feed;
import io.tablero.testing.Api;
import io.tablero.testing.TestIssuer;
import io.tablero.testing.Together;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ConditionFactory;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/** Each test has a workspace of its own, and takes the watcher's looks itself. */
class InboxTest {

  private static final String HEADER = "external_id,captured_at,title\n";
  private static final String FIRST = HEADER + "A-1,2020-01-01,Leak\nA-2,2020-01-01,Fire\n";
  private static final String SECOND = HEADER + "A-3,2020-01-01,Flood\n";
  private static final String ACCESS = "/api/v1/inbox/access";

  private final Instance service = Instance.shared();
  private final InboxWatch watch = service.bean(InboxWatch.class);
  private final InboxFiles files = service.bean(InboxFiles.class);
  private final MovedFiles moved = service.bean(MovedFiles.class);
  private final Drops drops = service.bean(Drops.class);
  private final DropWorker worker = service.bean(DropWorker.class);
  private final Jobs jobs = service.bean(Jobs.class);
  private final JobFiles jobFiles = service.bean(JobFiles.class);
  private final Feed<?> feed = service.bean(Feed.class);
  private final Storage storage = service.bean(Storage.class);
  private final WatchedInboxes inboxes = service.bean(WatchedInboxes.class);
  private final Workspace workspace = Workspace.random();
  private final Api admin =
      service
          .admin()
          .as(TestIssuer.shared().token(Instance.ADMIN, "Admin", "admin", workspace.id()));
  private Workspace.Scope scope;

  /** What a process had last done when it died. */
  enum Stage {
    TAKEN,
    JOB_STARTED,
    COPIED_FOR_THE_CHECK,
    JOB_ENDED,
    COPIED_TO_DONE,
    ORIGINAL_DELETED
  }

  @BeforeEach
  void enter() {
    scope = workspace.enter();
  }

  @AfterEach
  void leave() {
    inboxes.remove(workspace);
    scope.close();
  }

  @Test
  void aFileIsImportedWithItsFoldersProfileAndMovesBesideItsOutcome() {
    saveProfile("desk", Map.of("map", List.of("title=Summary")));
    assertThat(inboxes.all()).doesNotContain(workspace);
    Api keyed = admin.with("Idempotency-Key", "access");
    String url = keyed.post(ACCESS, Map.of("days", 1)).expect(200).text("url");
    assertThat(keyed.post(ACCESS, Map.of("days", 1)).text("url")).isEqualTo(url);
    admin.post(ACCESS, Map.of("days", 0)).expect(400);
    assertThat(inboxes.all()).contains(workspace);
    String name = "desk/2020/año 100%25+#.csv";
    String file = "captured_at,Summary\n2020-01-01,Leak\nnever,Fire\n";

    new BlobContainerClientBuilder()
        .endpoint(url)
        .buildClient()
        .getBlobClient(name)
        .upload(BinaryData.fromString(file));
    Together.run(3, instance -> workspace.call(this::look));
    settle();

    assertThat(admin.all("/api/v1/imports"))
        .map(job -> job.path("file").asString())
        .containsExactly(name);
    assertThat(titles()).containsExactly("Leak");
    String done = "done/" + name;
    assertThat(names()).containsExactly(done, done + ".outcome.json", done + ".rejects.csv");
    assertThat(text(done)).isEqualTo(file);
    assertThat(text(done + ".outcome.json")).contains("\"created\":1", "\"rejected\":1");
    assertThat(text(done + ".rejects.csv")).contains("never,Fire");

    put(name, file.replace("never", "2020-01-01"));
    settle();
    assertThat(titles()).containsExactlyInAnyOrder("Leak", "Fire");
    assertThat(names()).containsExactly(done, done + ".outcome.json");

    moved.deleteExpired(Instant.now().plus(Duration.ofDays(29)));
    assertThat(names()).hasSize(2);
    moved.deleteExpired(Instant.now().plus(Duration.ofDays(31)));
    assertThat(names()).isEmpty();
  }

  @Test
  void whatCannotBeImportedFailsAndWhatIsNoFileIsLeftAlone() {
    put("nobody/a.csv", FIRST);
    put("b.csv", "colour,size\nred,1\n");
    List.of("empty.csv", "desk/", "desk/_SUCCESS", "folder").forEach(name -> put(name, ""));
    files.blob("folder").setMetadata(Map.of("hdi_isfolder", "true"));
    stageBlock("uncommitted.csv");

    watch.look(Instant.now().plus(Duration.ofMinutes(2)));
    settle();

    assertThat(text("failed/nobody/a.csv.error.txt")).contains("no import profile 'nobody'");
    assertThat(text("failed/b.csv.error.txt")).contains("--map", "import profile");
    assertThat(jobs.all().map(Job::file))
        .containsExactlyInAnyOrder("nobody/a.csv", "b.csv", "empty.csv");
    assertThat(names())
        .contains("failed/nobody/a.csv", "failed/empty.csv", "folder", "desk/_SUCCESS");
    assertThat(titles()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void afterADeathAtAnyStageEachRowExistsOnce(Stage stage) throws IOException {
    Drop drop = dieAfter(stage);

    drops.promptSilent(Instant.now().plus(Duration.ofHours(1)));
    settle();

    assertThat(titles()).containsExactlyInAnyOrder("Leak", "Fire");
    assertThat(jobs.all().filter(job -> job.file() != null).map(Job::id))
        .containsExactly(drop.job());
    assertThat(names()).containsExactly("done/a.csv", "done/a.csv.outcome.json");
  }

  @ParameterizedTest
  @EnumSource(names = {"JOB_STARTED", "COPIED_FOR_THE_CHECK", "COPIED_TO_DONE"})
  void aFileThatIsOverwrittenIsImportedAgainAndNeverMovedUnread(Stage stage) throws IOException {
    Drop drop = dieAfter(stage);
    put("a.csv", SECOND);

    worker.advance(drop);
    settle();

    boolean firstWasRead = stage.compareTo(Stage.COPIED_FOR_THE_CHECK) >= 0;
    assertThat(titles()).contains("Flood").hasSize(firstWasRead ? 3 : 1);
    assertThat(text("done/a.csv")).isEqualTo(SECOND);
  }

  @Test
  void neitherHalfOfAMoveTouchesANewerVersionAndAnUploadUnderWayDelaysIt() throws IOException {
    Drop drop = dieAfter(Stage.JOB_ENDED);
    stageBlock("a.csv");
    worker.advance(drop);
    assertThat(names()).contains("a.csv", "done/a.csv");

    files.blob("a.csv").getBlockBlobClient().commitBlockList(List.of("AAAA"), true);
    files.blob("done/a.csv").delete();

    assertThatThrownBy(() -> moved.add(drop, jobs.get(drop.job()))).hasMessageContaining("412");
    assertThatThrownBy(() -> files.delete(drop.name(), drop.etag())).hasMessageContaining("412");
    assertThat(text("a.csv")).isEqualTo(SECOND);
    worker.advance(drop);
    settle();
  }

  @Test
  void aListingFromBeforeTheMoveStartsNoSecondJob() {
    put("a.csv", FIRST);
    List<BlobItem> stale = files.waiting(Instant.now());
    settle();

    drops.takeAll(stale);
    settle();

    assertThat(jobs.all()).hasSize(1);
  }

  @Test
  void aDeletionOrAnUndoRemovesTheMovedFilesThatHoldTheIncident() {
    put("a.csv", FIRST);
    put("b.csv", SECOND);
    settle();

    delete("Leak");
    eventually().until(() -> !names().contains("done/a.csv"));
    assertThat(names()).contains("done/b.csv");

    Job second = jobs.all().filter(job -> "b.csv".equals(job.file())).findAny().orElseThrow();
    admin.post("/api/v1/imports/" + second.id() + "/undo");
    eventually().until(() -> !names().contains("done/b.csv"));
  }

  @Test
  void aDeletionFindsItsRowInAWorkbookUnderATitleThatNoOptionNames() throws IOException {
    saveProfile(
        "book", Map.of("sheet", "Tickets", "locale", "es", "keep", "last", "map", "location=Spot"));
    var file = new ByteArrayOutputStream();
    try (var workbook = new Workbook(file, "Tests", "1.0")) {
      workbook.newWorksheet("Notes").value(0, 0, "Not this sheet");
      Worksheet sheet = workbook.newWorksheet("Tickets");
      sheet.value(0, 0, "Opened");
      sheet.value(0, 1, "Summary");
      sheet.value(0, 2, "Spot");
      sheet.value(1, 0, "4 marzo 2020");
      sheet.value(1, 1, "Leak");
      sheet.value(1, 2, "36.5, -6.2");
    }
    files.blob("book/a.xlsx").upload(BinaryData.fromBytes(file.toByteArray()));
    settle();
    assertThat(names()).contains("done/book/a.xlsx");

    delete("Leak");

    eventually().until(() -> !names().contains("done/book/a.xlsx"));
  }

  @Test
  void aDeletionFindsItsRowInTheFilesOfEarlierTriesThatWentWrong() {
    String file = HEADER + "A-1,2020-01-01,Desagüe\n";
    saveProfile("other", Map.of("map", "title=Subject"));
    saveProfile("old", Map.of("encoding", "ISO-8859-1"));
    put("other/a.csv", file);
    byte[] undated = file.replace("2020-01-01", "never").getBytes(ISO_8859_1);
    files.blob("old/a.csv").upload(BinaryData.fromBytes(undated));
    put("a.csv", file);
    settle();
    List<String> holding =
        List.of("failed/other/a.csv", "done/old/a.csv", "done/old/a.csv.rejects.csv");
    assertThat(names()).containsAll(holding);

    delete("Desagüe");

    eventually().untilAsserted(() -> assertThat(names()).doesNotContainAnyElementsOf(holding));
  }

  @Test
  void aFileWhoseJobWasUndoneBeforeItsMoveIsNotKept() throws IOException {
    Drop drop = dieAfter(Stage.JOB_ENDED);
    jobs.change(drop.job(), JobState::undo);

    worker.advance(drop);

    assertThat(names()).containsExactly("done/a.csv.outcome.json");
  }

  @Test
  void everyImportIsAnnouncedButNoDryRun() {
    Uploads.run(admin, SECOND, "dry-run=true");
    Uploads.run(admin, FIRST);
    put("nobody/a.csv", FIRST);
    settle();

    eventually()
        .untilAsserted(
            () -> assertThat(announced()).containsOnly("done null 2", "failed nobody/a.csv 0"));
    assertThat(admin.get("/api/v1/changes").expect(200).body()).doesNotContain(ImportEnded.TYPE);
  }

  private List<String> announced() {
    return feed.after(0, 0, 100)
        .map(Feed.Entry::event)
        .filter(ImportEnded.class::isInstance)
        .map(event -> ((ImportEnded) event).job())
        .map(job -> job.state() + " " + job.file() + " " + job.read())
        .toList();
  }

  /** Leaves what a process would, but for its queue message. */
  private Drop dieAfter(Stage stage) throws IOException {
    put("a.csv", FIRST);
    Drop drop = drops.take(files.waiting(Instant.now()).get(0)).orElseThrow();
    if (stage.compareTo(Stage.JOB_STARTED) >= 0) {
      jobs.start(drop.job(), "inbox", drop.name(), Map.of(), null);
    }
    if (stage == Stage.COPIED_FOR_THE_CHECK) {
      jobFiles.upload(drop.job()).write(files.open(drop.name(), drop.etag()));
    }
    if (stage.compareTo(Stage.JOB_ENDED) >= 0) {
      // Imported past the inbox, whose worker would otherwise carry on.
      Uploads.run(admin, FIRST);
      jobs.checked(drop.job(), null, JobState.passed(0, 0));
    }
    if (stage.compareTo(Stage.COPIED_TO_DONE) >= 0) {
      moved.add(drop, jobs.get(drop.job()));
    }
    if (stage == Stage.ORIGINAL_DELETED) {
      files.delete(drop.name(), drop.etag());
    }
    return drop;
  }

  private boolean look() {
    watch.look(Instant.now());
    return files.waiting(Instant.now()).isEmpty() && drops.all().findAny().isEmpty();
  }

  private void settle() {
    eventually().until(this::look);
  }

  private static ConditionFactory eventually() {
    return await().atMost(Duration.ofMinutes(1)).pollInterval(Duration.ofMillis(50));
  }

  private void saveProfile(String name, Map<String, Object> options) {
    admin.post("/api/v1/import-profiles", Map.of("name", name, "options", options)).expect(201);
  }

  private void delete(String title) {
    JsonNode incident = admin.all(Instance.INCIDENTS).get(titles().indexOf(title));
    admin.delete(Instance.INCIDENTS + "/" + incident.path("code").asString()).expect(204);
  }

  private void put(String name, String text) {
    files.blob(name).upload(BinaryData.fromString(text), true);
  }

  private void stageBlock(String name) {
    files.blob(name).getBlockBlobClient().stageBlock("AAAA", BinaryData.fromString(SECOND));
  }

  private String text(String name) {
    return files.blob(name).downloadContent().toString();
  }

  private List<String> names() {
    return files.container().list("").stream().map(BlobItem::getName).toList();
  }

  private List<String> titles() {
    return admin.all(Instance.INCIDENTS).stream().map(one -> one.path("title").asString()).toList();
  }
}
