package io.tablero.insights.incidents;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.tablero.contracts.incidents.IncidentFilter;
import io.tablero.contracts.incidents.IncidentView;
import io.tablero.contracts.incidents.Location;
import io.tablero.contracts.incidents.Severity;
import io.tablero.contracts.incidents.Status;
import io.tablero.insights.cluster.Facts;
import io.tablero.insights.cluster.RecordIds;
import io.tablero.insights.cluster.RecordKind;
import io.tablero.storage.Code;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What searches and statistics read of an incident. An absent number is NaN.
 *
 * @param texts the category, assignee, source, external id, words, words of comments and alert
 */
public record IncidentFacts(
    long id,
    Instant capturedAt,
    double lat,
    double lon,
    Severity severity,
    Status status,
    double secondsToAcknowledge,
    double secondsToResolve,
    PackedTexts texts)
    implements Facts, IncidentFilter.Fields {

  public static final RecordKind<IncidentFacts> KIND =
      new RecordKind<>("incidents", "INC", IncidentFacts::read, IncidentFacts::keepingCommentsOf);

  /** So a block stays within about 4 MiB. */
  private static final int LARGE_BYTES = 4096;

  private static final List<Severity> SEVERITIES = List.of(Severity.values());
  private static final List<Status> STATUSES = List.of(Status.values());

  static IncidentFacts of(IncidentView incident, List<String> comments, Words words) {
    Location at = incident.location();
    return new IncidentFacts(
        RecordIds.of(code(incident.code())),
        incident.capturedAt(),
        at == null ? Double.NaN : at.lat(),
        at == null ? Double.NaN : at.lon(),
        incident.severity(),
        incident.status(),
        seconds(incident.capturedAt(), incident.acknowledgedAt()),
        seconds(incident.capturedAt(), incident.resolvedAt()),
        PackedTexts.of(
            incident.category(),
            incident.assignee(),
            incident.source(),
            incident.externalId(),
            wordsOf(incident, words),
            comments.isEmpty() ? null : words.firstOf(comments),
            alertOf(incident)));
  }

  @Override
  public @Nullable String category() {
    return texts.get(0);
  }

  @Override
  public @Nullable String assignee() {
    return texts.get(1);
  }

  @Override
  public @Nullable String source() {
    return texts.get(2);
  }

  @Override
  public @Nullable String externalId() {
    return texts.get(3);
  }

  @Override
  public boolean isLarge() {
    return texts.size() > LARGE_BYTES;
  }

  @Nullable String alert() {
    return texts.get(6);
  }

  /** All that a text search looks at; see {@link Words}. */
  String allWords() {
    String comments = commentWords();
    return comments == null ? words() : words() + comments;
  }

  private String words() {
    return requireNonNull(texts.get(4));
  }

  /** Null if it has no comment, or if it comes from an event, which brings none. */
  private @Nullable String commentWords() {
    return texts.get(5);
  }

  /** What keeps firing: the rule's name, or else the title of a report that can repeat. */
  private static @Nullable String alertOf(IncidentView incident) {
    return incident
        .attributes()
        .getOrDefault("alertname", incident.dedupKey() == null ? null : incident.title());
  }

  private static String wordsOf(IncidentView incident, Words words) {
    String fields =
        words.of(
            List.of(
                incident.title(),
                requireNonNullElse(incident.description(), ""),
                requireNonNullElse(incident.reporter(), "")));
    return incident.attributes().isEmpty()
        ? fields
        : fields + words.firstOf(shortestFirst(incident.attributes().values()));
  }

  /** So that one long log does not crowd out the host and the ticket's number. */
  private static List<String> shortestFirst(Collection<String> values) {
    return values.stream().sorted(Comparator.comparingInt(String::length)).toList();
  }

  /** A comment goes only with its incident, so facts that bring none keep those known before. */
  private IncidentFacts keepingCommentsOf(IncidentFacts earlier) {
    return commentWords() != null || earlier.commentWords() == null
        ? this
        : new IncidentFacts(
            id,
            capturedAt,
            lat,
            lon,
            severity,
            status,
            secondsToAcknowledge,
            secondsToResolve,
            PackedTexts.of(
                category(),
                assignee(),
                source(),
                externalId(),
                words(),
                earlier.commentWords(),
                alert()));
  }

  static Code code(String text) {
    return Code.parse(KIND.prefix(), text);
  }

  @Override
  public void writeTo(DataOutput out) throws IOException {
    out.writeLong(id);
    out.writeLong(capturedAt.getEpochSecond());
    out.writeDouble(lat);
    out.writeDouble(lon);
    out.writeByte(SEVERITIES.indexOf(severity));
    out.writeByte(STATUSES.indexOf(status));
    out.writeDouble(secondsToAcknowledge);
    out.writeDouble(secondsToResolve);
    texts.writeTo(out);
  }

  private static IncidentFacts read(ByteBuffer in) {
    return new IncidentFacts(
        in.getLong(),
        Instant.ofEpochSecond(in.getLong()),
        in.getDouble(),
        in.getDouble(),
        SEVERITIES.get(in.get()),
        STATUSES.get(in.get()),
        in.getDouble(),
        in.getDouble(),
        PackedTexts.read(in));
  }

  private static double seconds(Instant start, @Nullable Instant end) {
    return end == null ? Double.NaN : Duration.between(start, end).toMillis() / 1000.0;
  }
}
