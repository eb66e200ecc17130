package io.tablero.incidents.imports;

import static java.util.Objects.requireNonNullElse;

import io.tablero.contracts.events.Event;
import io.tablero.contracts.events.ImportEnded;
import io.tablero.contracts.events.ImportNotice;
import io.tablero.imports.JobEnded;
import io.tablero.imports.job.Counts;
import io.tablero.imports.job.Job;
import io.tablero.incidents.incident.Text;
import io.tablero.storage.feed.Feed;
import java.util.List;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Puts the end of an import in the feed. notifications-service drops a repeat. */
@Component
public final class ImportAnnouncer {

  /** An error can list a file's columns, and must fit in a mail or a chat message. */
  private static final int MAX_ERROR = 4000;

  private final Feed<Event> feed;

  ImportAnnouncer(Feed<Event> feed) {
    this.feed = feed;
  }

  public static ImportNotice noticeOf(Job job) {
    Counts counts = job.state().counts();
    String error = job.state().outcome().error();
    return new ImportNotice(
        job.id().toString(),
        job.phase().label(),
        job.file(),
        job.options().dryRun(),
        counts.read(),
        counts.created(),
        counts.updated(),
        counts.duplicates(),
        counts.rejected(),
        error == null ? null : Text.abbreviate(error, MAX_ERROR),
        requireNonNullElse(job.endedAt(), job.updatedAt()));
  }

  public void announce(Job job) {
    feed.append(0, List.of(ImportEnded.of(noticeOf(job))));
  }

  /** The inbox announces its own, once they are moved. Whoever asks for a dry run is watching. */
  @EventListener
  void onEnded(JobEnded ended) {
    Job job = ended.job();
    if (!job.isFromInbox() && !job.options().dryRun() && !job.state().undone()) {
      announce(job);
    }
  }
}
