package io.tablero.loader.imports;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablero.loader.client.ScriptedGateway;
import io.tablero.loader.client.ScriptedGateway.Outcome;
import io.tablero.loader.client.ScriptedGateway.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

class ImportCommandTest {
  private static final String CSV = "captured_at,title\n2026-01-01,Flood\n";
  private static final String REJECTS = "line,reason,title\n2,Rejected: no date,Flood\n";
  private static final String RUNNING = job("importing", "'read': 0, 'total': 1");
  private static final String DONE = job("done", "'read': 1, 'created': 1");

  @AutoClose private final ScriptedGateway gateway = new ScriptedGateway();
  @TempDir private Path folder;
  private Path file;

  @BeforeEach
  void writeFile() throws IOException {
    file = Files.writeString(folder.resolve("in.csv"), CSV);
  }

  @Test
  void everyOptionTravelsAsTheQueryParameterOfItsName() {
    admitted().replies(202, DONE);

    importFile(
        "--map=captured_at=fecha+hora",
        "--map=title=Qué & dónde",
        "--value=status:*=open",
        "--date-order=dmy",
        "--zone=Europe/Madrid",
        "--encoding=windows-1252",
        "--missing=?",
        "--missing=a,b",
        "--source=madrid",
        "--keep=last",
        "--update",
        "--dry-run",
        "--json");

    Request upload = gateway.requests().get(1);
    assertThat(upload.body()).isEqualTo(CSV);
    assertThat(upload.target().split("[?&]"))
        .containsExactlyInAnyOrder(
            "/api/v1/imports",
            "map=captured_at%3Dfecha%2Bhora",
            "map=title%3DQu%C3%A9%20%26%20d%C3%B3nde",
            "value=status%3A*%3Dopen",
            "date-order=dmy",
            "zone=Europe%2FMadrid",
            "encoding=windows-1252",
            "missing=%3F",
            "missing=a%2Cb",
            "source=madrid",
            "keep=last",
            "update=true",
            "dry-run=true",
            "name=in.csv");
  }

  @Test
  void withJsonStandardOutputHoldsTheJobAlone() {
    admitted().replies(202, RUNNING).replies(200, DONE);

    Outcome outcome = importFile("--json");

    assertThat(outcome.exitStatus()).isZero();
    assertThat(JsonMapper.shared().readTree(outcome.out()))
        .isEqualTo(JsonMapper.shared().readTree(DONE));
  }

  @Test
  void pollingRidesOutARestart() {
    admitted().replies(202, RUNNING).diesAfter("{\"id\"").replies(503, "{}").replies(200, DONE);

    Outcome outcome = importFile();

    assertThat(outcome.exitStatus()).isZero();
    assertThat(outcome.out()).startsWith("1 read: 1 created");
  }

  @Test
  void anUploadWhoseReplyIsLostIsRepeatedUnderTheSameKey() {
    admitted().diesAfter("{").replies(202, DONE);

    assertThat(importFile().exitStatus()).isZero();
    assertThat(gateway.requests().get(2)).isEqualTo(gateway.requests().get(1));
    assertThat(gateway.requests().get(2).idempotencyKey()).hasSize(36);
  }

  @Test
  void rejectedRowsExitWithThreeAndAreExplainedAndSaved() {
    admitted().replies(202, job("done", "'read': 1, 'rejected': 1"));
    rejected("\033[2J is not a date");
    keyOf("default");

    Outcome outcome = importFile("--rejects", folder + "/rejects.csv");

    assertThat(outcome.exitStatus()).isEqualTo(3);
    assertThat(outcome.err()).contains("line 2:  [2J is not a date");
    assertThat(folder.resolve("rejects.csv")).hasContent(REJECTS);
    assertThat(gateway.requests())
        .map(Request::target)
        .containsSequence("/api/v1/imports/job-1/rejects", "/api/v1/imports/job-1/reasons");
  }

  @Test
  void aRefusalOfTheReasonsDoesNotClaimThatNothingWasWritten() {
    admitted().replies(202, job("done", "'rejected': 1")).replies(401, "{}");

    assertThat(importFile().exitStatus()).isEqualTo(1);
  }

  @Test
  void skippedLinesAreNamedAndSoIsTheWholeCommandForTheRejects() {
    admitted().replies(202, job("done", "'rejected': 1, 'headerLine': 3, 'dateOrder': 'dmy'"));
    rejected("no date");
    keyOf("default");

    Outcome outcome =
        importFile("--rejects", folder + "/r.csv", "--map", "title=What's up", "--update");

    assertThat(outcome.err())
        .contains(
            "The header is on line 3",
            "line 2: no date",
            "./tablero import "
                + folder
                + "/r.csv '--map=title=What'\\''s up' --update --date-order=dmy\n");
  }

  @Test
  void theChosenColumnsArePrintedAndKeptInTheCommandForTheRejects() {
    String chosen = "'mapping': {'external_id': 'Key'}, 'attributes': ['Source'], 'notes': ['Why']";
    admitted().replies(202, job("done", "'rejected': 1, " + chosen));
    rejected("no date");
    keyOf("default");

    assertThat(importFile("--rejects", folder + "/r.csv").err())
        .containsPattern("external_id +Key")
        .contains("Why", "/r.csv --map=external_id=Key --map=source=\n");
  }

  @Test
  void theCommandForTheRejectsOfRowsWithoutAnIdAddsNoMapping() {
    admitted().replies(202, job("done", "'rejected': 1, 'attributes': ['Source']"));
    rejected("no date");
    keyOf("default");

    assertThat(importFile("--rejects", folder + "/r.csv").err())
        .contains("/r.csv\n")
        .doesNotContain("--map");
  }

  @Test
  void theCommandForTheRejectsNamesAnyOtherWorkspaceThanTheDefault() {
    admitted().replies(202, job("done", "'rejected': 1"));
    rejected("no date");
    keyOf("roads");

    assertThat(importFile("--rejects", folder + "/r.csv").err())
        .contains("/r.csv --workspace=roads\n");
  }

  @Test
  void aFileForOneWorkspaceIsUploadedOnlyWithAKeyOfThatOne() {
    keyOf("default");

    Outcome refused = importFile("--workspace", "roads");

    assertThat(refused.exitStatus()).isEqualTo(2);
    assertThat(refused.err()).contains("workspace default", "TABLERO_KEY to a key of roads");
    assertThat(gateway.requests()).map(Request::target).containsExactly("/api/v1/users/me");

    keyOf("roads");
    admitted().replies(202, DONE);
    assertThat(importFile("--workspace", "roads").exitStatus()).isZero();
  }

  @Test
  void aRefusedFileExitsWithTwoAndAFailedJobWithOne() {
    admitted().replies(202, job("failed", "'refused': true, 'error': 'Set --date-order.'"));
    admitted().replies(202, job("failed", "'error': 'The store is full.'"));

    Outcome refused = importFile();

    assertThat(refused.exitStatus()).isEqualTo(2);
    assertThat(refused.err()).contains("nothing was written", "Set --date-order.");
    assertThat(importFile().exitStatus()).isEqualTo(1);
  }

  @Test
  void aRefusalWhilePollingDoesNotClaimThatNothingWasWritten() {
    admitted().replies(202, RUNNING).replies(401, "{}");

    assertThat(importFile().exitStatus()).isEqualTo(1);
  }

  @Test
  void aWrongKeyIsRefusedBeforeTheUpload() {
    gateway.replies(401, "{\"detail\": \"The key is unknown.\"}");

    Outcome outcome = importFile();

    assertThat(outcome.exitStatus()).isEqualTo(2);
    assertThat(outcome.err()).contains("The key is unknown.", "TABLERO_KEY");
    assertThat(gateway.requests()).hasSize(1);
  }

  @Test
  void theRejectsFileMayNotBeTheImportedOne() {
    assertThat(importFile("--rejects", file.toString()).exitStatus()).isEqualTo(2);
    assertThat(file).hasContent(CSV);
  }

  @Test
  void aDryRunShowsTheMappingTheSampleAndTheCounts() {
    String preview = "'mapping': {'title': 'Asunto'}, 'sample': [{'title': 'Flood', 'lat': null}]";
    admitted().replies(202, job("done", "'read': 1, 'created': 1, " + preview));

    assertThat(importFile("--dry-run").out())
        .containsPattern("title +Asunto")
        .containsPattern("title +Flood")
        .doesNotContain("null")
        .contains("nothing was written", "1 read: 1 created");
  }

  @Test
  void progressSaysImportingOnlyWhileRowsAreWritten() {
    admitted().replies(202, job("importing", "'dryRun': true, 'total': 1"));
    gateway.replies(200, job("stopping", "'dryRun': true"));
    gateway.replies(200, job("cancelled", "'dryRun': true"));

    assertThat(importFile("--dry-run").err())
        .contains("Counting 0%", "Stopping")
        .doesNotContain("Importing", "Checking");
  }

  private void rejected(String reason) {
    var reasons = Map.of("items", List.of(Map.of("line", 2, "reason", reason)));
    gateway.replies(200, REJECTS).replies(200, JsonMapper.shared().writeValueAsString(reasons));
  }

  private void keyOf(String workspace) {
    gateway.replies(200, "{\"workspace\": \"" + workspace + "\"}");
  }

  private ScriptedGateway admitted() {
    return gateway.replies(200, "{\"items\": []}");
  }

  private Outcome importFile(String... options) {
    return ScriptedGateway.run(
        new ImportCommand(gateway::endpoint),
        Stream.concat(Stream.of(file.toString()), Stream.of(options)).toArray(String[]::new));
  }

  private static String job(String state, String fields) {
    return ("{'id': 'job-1', 'state': '" + state + "', " + fields + "}").replace('\'', '"');
  }
}
