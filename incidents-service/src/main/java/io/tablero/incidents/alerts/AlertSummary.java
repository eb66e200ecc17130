package io.tablero.incidents.alerts;

import io.tablero.incidents.incident.DedupKey;
import io.tablero.incidents.incident.Details;
import io.tablero.incidents.incident.Text;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Sums up many alerts as one. It keeps little of each, since a group may hold 30,000. */
final class AlertSummary {

  private static final int MAX_LISTED = 50;
  private static final int MAX_LINE = 300;

  private final List<Details> listed = new ArrayList<>();
  private final Map<String, String> shared = new LinkedHashMap<>();
  private @Nullable Details worst;
  private boolean sameTitle = true;
  private boolean sameDescription = true;
  private @Nullable Instant startsAt;
  private @Nullable Instant endsAt;
  private int count;

  /** A sum of the keys' hashes, so that their order does not matter. */
  private long members;

  void add(Alert alert) {
    Details details = alert.details();
    if (worst == null) {
      worst = details;
      shared.putAll(details.attributes());
    }
    sameTitle &= details.title().equals(worst.title());
    sameDescription &= Objects.equals(details.description(), worst.description());
    worst = worst.severity().isAtLeast(details.severity()) ? worst : details;
    shared.entrySet().retainAll(details.attributes().entrySet());
    startsAt = later(startsAt, alert.startsAt());
    endsAt = later(endsAt, alert.endsAt());
    members += HexFormat.fromHexDigitsToLong(alert.key().digest(), 0, 16);
    if (count++ < MAX_LISTED) {
      listed.add(details);
    }
  }

  boolean isEmpty() {
    return count == 0;
  }

  /**
   * Nothing if no alert was added.
   *
   * @param leftOut how many more the sender left out, if any
   */
  Optional<Alert> asAlert(DedupKey key, boolean firing, @Nullable String leftOut) {
    return Optional.ofNullable(worst)
        .map(lead -> count == 1 && leftOut == null ? lead : summary(lead, leftOut))
        .map(
            details ->
                new Alert(key, firing, startsAt, endsAt, details, Long.toHexString(members)));
  }

  private Details summary(Details lead, @Nullable String leftOut) {
    String subject = sameTitle ? lead.title() : shared.getOrDefault("alertname", lead.title());
    String tally = count == 1 ? "" : " (" + count + " alerts)";
    var text = new StringBuilder();
    if (sameDescription && lead.description() != null) {
      text.append(Text.abbreviate(lead.description(), Text.PROSE / 3)).append("\n\n");
    }
    listed.stream().map(this::line).sorted().forEach(line -> text.append(line).append('\n'));
    if (count > listed.size()) {
      text.append("… and ").append(count - listed.size()).append(" more\n");
    }
    if (leftOut != null) {
      text.append("The sender left out ").append(Text.abbreviate(leftOut, 20)).append(" more.\n");
    }
    return new Details(
        Text.abbreviate(subject, Text.LINE - tally.length()) + tally,
        text.toString().strip(),
        lead.category(),
        lead.severity(),
        null,
        null,
        null,
        shared);
  }

  /** An alert's title, and the labels that tell it from the others. */
  private String line(Details alert) {
    Map<String, String> own = new TreeMap<>(alert.attributes());
    own.keySet().removeIf(name -> shared.containsKey(name) || name.endsWith("URL"));
    return Text.abbreviate("- " + alert.title() + (own.isEmpty() ? "" : " " + own), MAX_LINE);
  }

  private static @Nullable Instant later(@Nullable Instant one, @Nullable Instant other) {
    return one == null || (other != null && other.isAfter(one)) ? other : one;
  }
}
