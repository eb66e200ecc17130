package io.tablero.perf.rig;

import io.tablero.loader.terminal.Failure;
import java.util.List;
import java.util.Map;

/**
 * How long the store was still written to after a load had ended.
 *
 * @param lastWrites seconds until the last write to each table that the store counts; 0 for none
 */
public record CatchUp(Map<String, Double> lastWrites) {

  /** The first holds the outbox. */
  private static final List<String> RELAY_TABLES =
      List.of("incidents", "incidentindexes", "incidentfeed");

  /** Until the relay's last write. A table without counts fails, rather than pass for no time. */
  public double relaySeconds() {
    return RELAY_TABLES.stream().mapToDouble(this::lastWrite).max().orElseThrow();
  }

  /** Until any last write, such as a consumer's checkpoint. */
  public double quietSeconds() {
    return lastWrites.values().stream().reduce(0.0, Math::max);
  }

  private double lastWrite(String table) {
    Double seconds = lastWrites.get(table);
    if (seconds == null) {
      throw Failure.of("The store has no counts for the table " + table + ".");
    }
    return seconds;
  }
}
