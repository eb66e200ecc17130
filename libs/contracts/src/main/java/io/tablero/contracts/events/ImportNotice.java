package io.tablero.contracts.events;

import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How an import ended.
 *
 * @param state {@code done}, {@code failed} or {@code cancelled}
 * @param file its name, if the sender gave one
 */
public record ImportNotice(
    String id,
    String state,
    @Nullable String file,
    boolean dryRun,
    long read,
    long created,
    long updated,
    long duplicates,
    long rejected,
    @Nullable String error,
    Instant endedAt) {

  public static final String FINISHED = "import.finished";
  public static final String FAILED = "import.failed";

  public String eventType() {
    return state.equals("done") ? FINISHED : FAILED;
  }

  /** A sentence for a person. */
  public String summary() {
    String counts =
        String.format(
            Locale.ROOT,
            "%,d read, %,d created, %,d updated, %,d duplicates, %,d rejected.",
            read,
            created,
            updated,
            duplicates,
            rejected);
    return "%s %s%s %s: %s"
        .formatted(
            dryRun ? "Dry run" : "Import",
            id,
            file == null ? "" : " of " + file,
            state.equals("done") ? "finished" : state,
            error == null ? counts : error);
  }
}
