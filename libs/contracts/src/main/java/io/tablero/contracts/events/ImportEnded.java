package io.tablero.contracts.events;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.Instant;

/**
 * For the feed's consumers among the services. The public feed is about incidents, and omits it.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NONE)
public record ImportEnded(
    int format, String id, String type, Instant at, String actor, ImportNotice job)
    implements Event {

  public static final String TYPE = "import.ended";

  public static ImportEnded of(ImportNotice job) {
    return new ImportEnded(FORMAT, job.id(), TYPE, job.endedAt(), "import", job);
  }
}
