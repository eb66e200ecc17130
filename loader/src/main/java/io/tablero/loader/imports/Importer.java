package io.tablero.loader.imports;

import io.tablero.loader.client.Endpoint;
import io.tablero.loader.client.FileKind;
import io.tablero.loader.client.GatewayClient;
import io.tablero.loader.client.QueryString;
import io.tablero.loader.terminal.Failure;
import io.tablero.loader.terminal.ProgressBar;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Uploads a file and follows its job to the end. The file is parsed only on the server. */
public final class Importer {
  private static final long FIRST_PAUSE_MILLIS = 20;
  private static final long LONGEST_PAUSE_MILLIS = 200;

  private final Endpoint endpoint;
  private final GatewayClient gateway;
  private final String imports;
  private final ProgressBar progress;

  public Importer(Endpoint endpoint, ProgressBar progress) {
    this(endpoint, FileKind.INCIDENTS, progress);
  }

  public Importer(Endpoint endpoint, FileKind kind, ProgressBar progress) {
    this.imports = kind.importsPath();
    this.endpoint = endpoint;
    this.gateway = new GatewayClient(endpoint);
    this.progress = progress;
  }

  /** Returns the finished job, which is named after the file. An option may repeat. */
  public ImportJob run(Path file, List<Map.Entry<String, String>> options)
      throws IOException, InterruptedException {
    var name = Map.entry("name", String.valueOf(file.getFileName()));
    return run(file, new QueryString(Stream.concat(options.stream(), Stream.of(name)).toList()));
  }

  /** The same with this query, to which nothing is added. */
  public ImportJob run(Path file, QueryString query) throws IOException, InterruptedException {
    FileBody upload = FileBody.of(file);
    // A wrong address or key is reported at once, not after gigabytes have been sent.
    gateway.download(imports + "?limit=1").close();
    ImportJob job = submit(upload, query);
    for (long pause = FIRST_PAUSE_MILLIS;
        !job.finished();
        pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
      show(job);
      Thread.sleep(pause);
      job = refresh(job);
    }
    return job;
  }

  Rejects rejects(ImportJob job) {
    return new Rejects(gateway, imports, job);
  }

  private ImportJob submit(FileBody upload, QueryString options) throws InterruptedException {
    return send(
        endpoint
            .request(imports + options)
            .header("Content-Type", upload.contentType())
            // The same on every attempt, so that a lost reply cannot start a second job.
            .header("Idempotency-Key", UUID.randomUUID().toString())
            .POST(upload.body(progress))
            .build());
  }

  private ImportJob refresh(ImportJob job) throws InterruptedException {
    try {
      return send(gateway.get(imports + "/" + job.id()));
    } catch (Failure e) {
      throw Failure.of("Lost track of import " + job.id() + ", which may go on. " + e.getMessage());
    }
  }

  private ImportJob send(HttpRequest request) throws InterruptedException {
    JsonNode reply =
        gateway.sendWithRetries(
            request, () -> progress.show("Waiting for the service to come back"));
    if (!reply.hasNonNull("id") || !reply.hasNonNull("state")) {
      throw Failure.of("The reply from " + endpoint + " is not an import job.");
    }
    return new ImportJob(reply);
  }

  private void show(ImportJob job) {
    switch (job.state()) {
      case "importing" ->
          progress.show(job.dryRun() ? "Counting" : "Importing", job.read(), job.total(), "rows");
      case "stopping" -> progress.show("Stopping");
      case "undoing" -> progress.show("Undoing");
      default -> progress.show("Checking the file");
    }
  }
}
