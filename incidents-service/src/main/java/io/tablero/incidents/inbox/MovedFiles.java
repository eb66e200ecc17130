package io.tablero.incidents.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.azure.core.util.Context;
import com.azure.storage.blob.models.BlobBeginCopySourceRequestConditions;
import com.azure.storage.blob.models.BlobHttpHeaders;
import com.azure.storage.blob.models.BlobItem;
import com.azure.storage.blob.models.BlobProperties;
import com.azure.storage.blob.models.CopyStatusType;
import com.azure.storage.blob.models.ParallelTransferOptions;
import com.azure.storage.blob.options.BlobBeginCopyOptions;
import com.azure.storage.blob.options.BlobUploadFromFileOptions;
import io.tablero.contracts.Refusal;
import io.tablero.contracts.events.ImportNotice;
import io.tablero.imports.Imports;
import io.tablero.imports.StalledJobSweep;
import io.tablero.imports.job.ImportCode;
import io.tablero.imports.job.Job;
import io.tablero.imports.job.JobState;
import io.tablero.incidents.imports.ImportAnnouncer;
import io.tablero.storage.Backoff;
import io.tablero.storage.Code;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;
import org.springframework.stereotype.Repository;
import tools.jackson.databind.json.JsonMapper;

/** What lies under done/ and failed/. Each blob names its job in its metadata. */
@Repository
class MovedFiles {

  static final String OUTCOME = ".outcome.json";
  static final String ERROR = ".error.txt";

  private static final String REJECTS = ".rejects.csv";
  private static final String JOB = "job";
  private static final String ABOUT_OPTIONS =
      "Have an admin save the option in an import profile, and drop the file into the folder of"
          + " that name.\n";

  /** A blob's name has up to 1,024 characters, with the folder and an ending. */
  private static final int MAX_NAME = 1000;

  private static final long BLOCK_BYTES = 4 * 1024 * 1024;

  private final InboxFiles files;
  private final Imports imports;

  MovedFiles(InboxFiles files, Imports imports) {
    this.files = files;
    this.imports = imports;
  }

  /** The outcome goes first, so that whoever sees the file finds that beside it. */
  void add(Drop drop, Job job) throws IOException {
    String name = nameOf(job, drop.name());
    if (!isCopied(name, job)) {
      writeOutcome(name, job);
      var copy =
          new BlobBeginCopyOptions(files.blob(drop.name()).getBlobUrl())
              .setSourceRequestConditions(
                  new BlobBeginCopySourceRequestConditions().setIfMatch(drop.etag()))
              .setMetadata(metadata(job));
      Backoff.PROMPT.run(() -> files.blob(name).beginCopy(copy));
    }
  }

  /** Azure may answer a copy before it has made it. */
  boolean holds(Drop drop, Job job) {
    return ownBlob(nameOf(job, drop.name()), job)
        .filter(blob -> blob.getCopyStatus() == CopyStatusType.SUCCESS)
        .isPresent();
  }

  /** Leaves the outcome, and a later file of the same name. */
  void deleteFileOf(Job job, String file) {
    String name = nameOf(job, file);
    ownBlob(name, job).ifPresent(blob -> files.delete(name, blob.getETag()));
  }

  void deleteExpired(Instant now) {
    Instant oldest = now.minus(StalledJobSweep.KEEP_REJECTS);
    all()
        .filter(item -> InboxFiles.writtenAt(item).isBefore(oldest))
        .forEach(item -> files.delete(item.getName(), item.getProperties().getETag()));
  }

  Stream<BlobItem> all() {
    return Stream.of(InboxFiles.DONE, InboxFiles.FAILED)
        .flatMap(folder -> files.container().list(folder).stream());
  }

  /** Nothing for a blob that a sender has put here. */
  static Optional<ImportCode> jobOf(BlobItem item) {
    return Optional.ofNullable(item.getMetadata())
        .map(metadata -> metadata.get(JOB))
        .flatMap(text -> Code.tryParse(ImportCode.PREFIX, text))
        .map(ImportCode::new);
  }

  private boolean isCopied(String name, Job job) {
    return ownBlob(name, job)
        .map(BlobProperties::getCopyStatus)
        .filter(status -> status == CopyStatusType.SUCCESS || status == CopyStatusType.PENDING)
        .isPresent();
  }

  /** Also removes what an earlier file of this name left, and this one does not replace. */
  private void writeOutcome(String name, Job job) throws IOException {
    ImportNotice notice = ImportAnnouncer.noticeOf(job);
    write(
        name + OUTCOME,
        "application/json",
        job,
        out -> out.write(JsonMapper.shared().writeValueAsBytes(notice)));
    if (job.phase() != JobState.Phase.DONE) {
      String error = requireNonNullElse(job.state().outcome().error(), "The import was cancelled.");
      String text = error + "\n" + (error.contains(" --") ? ABOUT_OPTIONS : "");
      write(name + ERROR, "text/plain", job, out -> out.write(text.getBytes(UTF_8)));
    }
    if (notice.rejected() > 0) {
      write(name + REJECTS, "text/csv", job, out -> copyRejects(job, out));
    } else {
      Backoff.PROMPT.run(() -> files.blob(name + REJECTS).deleteIfExists());
    }
  }

  private void copyRejects(Job job, OutputStream out) throws IOException {
    try {
      imports.rejects(job.id()).accept(out);
    } catch (Refusal expired) {
      out.write(expired.getMessage().getBytes(UTF_8));
    }
  }

  private void write(String name, String type, Job job, IOConsumer<OutputStream> content)
      throws IOException {
    Path file = Files.createTempFile("tablero-import-", null);
    try {
      try (OutputStream out = Files.newOutputStream(file)) {
        content.accept(out);
      }
      var upload =
          new BlobUploadFromFileOptions(file.toString())
              .setParallelTransferOptions(
                  new ParallelTransferOptions()
                      .setMaxSingleUploadSizeLong(BLOCK_BYTES)
                      .setBlockSizeLong(BLOCK_BYTES))
              .setHeaders(new BlobHttpHeaders().setContentType(type + "; charset=utf-8"))
              .setMetadata(metadata(job));
      Backoff.PROMPT.run(
          () -> files.blob(name).uploadFromFileWithResponse(upload, null, Context.NONE));
    } finally {
      Files.delete(file);
    }
  }

  private static String nameOf(Job job, String file) {
    return (job.phase() == JobState.Phase.DONE ? InboxFiles.DONE : InboxFiles.FAILED)
        + (file.length() <= MAX_NAME ? file : job.id().toString());
  }

  private static Map<String, String> metadata(Job job) {
    return Map.of(JOB, job.id().toString());
  }

  /** Nothing if the blob of this name is another job's. */
  private Optional<BlobProperties> ownBlob(String name, Job job) {
    return files
        .properties(name)
        .filter(blob -> job.id().toString().equals(blob.getMetadata().get(JOB)));
  }
}
