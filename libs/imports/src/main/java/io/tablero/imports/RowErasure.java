package io.tablero.imports;

import io.tablero.csv.Column;
import io.tablero.csv.ColumnMapping;
import io.tablero.csv.CsvFile;
import io.tablero.csv.Header;
import io.tablero.csv.ReadOptions;
import io.tablero.csv.RejectsWriter;
import io.tablero.csv.UnreadableFileException;
import io.tablero.imports.job.CheckReport;
import io.tablero.imports.job.ImportCode;
import io.tablero.imports.job.Job;
import io.tablero.imports.job.JobFiles;
import io.tablero.imports.job.Jobs;
import io.tablero.imports.job.SampleRow;
import io.tablero.imports.subject.ImportSubject;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Service;

/** Erases rows from what outlasts a job: a dry run's sample, and the rejects. */
@Service
@Order(0) // Before whole files, which cost far more to search.
public class RowErasure implements RowCopies {

  private final Jobs jobs;
  private final JobFiles files;
  private final ImportSubject<?> subject;

  RowErasure(Jobs jobs, JobFiles files, ImportSubject<?> subject) {
    this.jobs = jobs;
    this.files = files;
    this.subject = subject;
  }

  @Override
  public boolean erase(
      String field, BiPredicate<String, List<String>> matches, Instant uploadedBefore) {
    Predicate<SampleRow> inSample = row -> matches.test(row.text(field), row.cells());
    boolean complete = true;
    for (var all = jobs.all().iterator(); all.hasNext(); ) {
      Job job = all.next();
      complete &= !job.mayRejectMore() || job.startedAt().isAfter(uploadedBefore);
      if (job.sample().stream().anyMatch(inSample)) {
        jobs.eraseFromSample(job.id(), inSample);
      }
    }
    for (ImportCode id : files.withRejects()) {
      Job job = jobs.get(id);
      for (JobFiles.Blob rejects : files.allRejects(id)) {
        erase(
            rejects,
            (header, cells) -> matches.test(columnOf(field, header, job).textIn(cells), cells));
      }
    }
    return complete;
  }

  /**
   * For a job's file that is kept elsewhere: whether a row matches, as far as the file can be read
   * with the job's options.
   */
  public boolean holdsRow(
      Job job, InputStream content, String field, BiPredicate<String, List<String>> matches)
      throws IOException {
    try (TempFolder temp = TempFolder.create()) {
      Path copy = temp.file("copy");
      Files.copy(content, copy);
      CsvFile file =
          CsvFile.open(
              () -> Files.newInputStream(copy),
              job.options().reading(),
              subject.headerNames(),
              temp.folder());
      Column column = columnOf(field, file.header(), job);
      return file.findRow(row -> matches.test(column.textIn(row.asWritten()), row.asWritten()))
          .isPresent();
    } catch (UnreadableFileException fault) {
      return false;
    }
  }

  /** For an undo, whose rows are too many to look for. A dry run can always be repeated. */
  void erasePreviewsOf(Job undone) {
    jobs.all()
        .filter(job -> job.options().dryRun() && job.phase().isFinal())
        .filter(job -> job.columns().equals(undone.columns()))
        .forEach(
            preview -> {
              files.deleteRejects(preview.id());
              jobs.eraseFromSample(preview.id(), row -> true);
            });
  }

  /** The check may have recognised a column that no option names. */
  private static Column columnOf(String field, Header header, Job job) {
    CheckReport report = job.report();
    String chosen = report == null ? null : report.mapping().get(field);
    OptionalInt index = chosen == null ? OptionalInt.empty() : header.find(chosen);
    if (index.isPresent()) {
      return new Column(field, List.of(index.getAsInt()));
    }
    try {
      return ColumnMapping.columnOf(field, header, job.options().reading());
    } catch (UnreadableFileException lacksTheMappedColumn) {
      return ColumnMapping.columnOf(field, header, ReadOptions.DEFAULTS);
    }
  }

  private static void erase(JobFiles.Blob rejects, BiPredicate<Header, List<String>> matches) {
    try (TempFolder temp = TempFolder.create()) {
      Path stored = temp.file("stored");
      Path erased = temp.file("erased");
      String etag = rejects.etag();
      rejects.copyTo(stored);
      if (RejectsWriter.copyErasing(stored, erased, matches)) {
        rejects.replace(etag, erased);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
