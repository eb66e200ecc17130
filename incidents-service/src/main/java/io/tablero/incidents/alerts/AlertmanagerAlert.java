package io.tablero.incidents.alerts;

import io.tablero.contracts.Refusal;
import io.tablero.contracts.incidents.Severity;
import io.tablero.incidents.imports.reading.Synonyms;
import io.tablero.incidents.incident.DedupKey;
import io.tablero.incidents.incident.Details;
import io.tablero.incidents.incident.StorableTimes;
import io.tablero.incidents.incident.Text;
import io.tablero.storage.Digest;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads one alert of Alertmanager's webhook, or of Grafana's, which adds to that. */
final class AlertmanagerAlert {

  private static final String UNREADABLE = "unreadable-";

  private final JsonNode json;
  private final Map<String, String> labels;
  private final Map<String, String> annotations;

  private AlertmanagerAlert(JsonNode json) {
    if (!json.isObject()) {
      throw Refusal.invalid("it is not a JSON object");
    }
    this.json = json;
    this.labels = strings("labels");
    this.annotations = strings("annotations");
  }

  /** Never fails. What cannot be read becomes an alert that says why, and shows what was sent. */
  static Alert read(String source, String text) {
    JsonNode json;
    try {
      json = JsonMapper.shared().readTree(text);
    } catch (JacksonException e) {
      return unreadable(source, text, "its JSON is invalid, too deep or too long", text);
    }
    try {
      return new AlertmanagerAlert(json).toAlert(source);
    } catch (Refusal malformed) {
      JsonNode fingerprint = json.path("fingerprint");
      boolean identified = fingerprint.isString() && !fingerprint.asString().isBlank();
      return unreadable(
          source, identified ? fingerprint.asString() : text, malformed.getMessage(), text);
    }
  }

  /** An alert about the alerts. Nothing tells when it is over, so a person resolves it. */
  static Alert notice(DedupKey key, String title, String description) {
    var details =
        new Details(
            Text.abbreviate(title, Text.LINE),
            Text.abbreviate(description, Text.PROSE),
            null,
            Severity.MEDIUM,
            null,
            null,
            null,
            Map.of());
    return new Alert(key, true, null, null, details);
  }

  static boolean isUnreadable(Alert alert) {
    return alert.key().value().startsWith(UNREADABLE);
  }

  private static Alert unreadable(String source, String identity, String reason, String text) {
    String title = "An alert could not be read: " + reason;
    return notice(
        new DedupKey(source, UNREADABLE + Digest.of(identity)),
        title,
        title + ". It was sent as:\n\n" + text);
  }

  private Alert toAlert(String source) {
    String status = string(json.path("status"), "status").orElse("");
    if (!status.equals("firing") && !status.equals("resolved")) {
      throw Refusal.invalid("status must be firing or resolved");
    }
    String key = dedupKey();
    return new Alert(
        new DedupKey(source, key),
        status.equals("firing"),
        time("startsAt"),
        time("endsAt"),
        details(key));
  }

  private String dedupKey() {
    String fingerprint = string(json.path("fingerprint"), "fingerprint").orElse("").strip();
    if (!fingerprint.isEmpty()) {
      return Text.abbreviate(fingerprint, Text.LINE).equals(fingerprint)
          ? fingerprint
          : Digest.of(fingerprint);
    }
    if (labels.isEmpty()) {
      throw Refusal.invalid("it has neither a fingerprint nor labels");
    }
    return Digest.of(labels.toString());
  }

  private Details details(String key) {
    Optional<String> name = value(labels, "alertname");
    Severity severity =
        value(labels, "severity")
            .or(() -> value(annotations, "severity"))
            .flatMap(Synonyms::severity)
            .orElse(Severity.MEDIUM);
    String title = take("summary", Text.LINE).or(() -> name).orElse("Alert " + key);
    String description =
        take("description", Text.PROSE).or(() -> take("message", Text.PROSE)).orElse(null);
    String category = value(labels, "category").or(() -> name).orElse("");
    return new Details(
        Text.abbreviate(title, Text.LINE),
        description,
        Text.abbreviate(category, Text.LINE),
        severity,
        null,
        null,
        null,
        attributes());
  }

  /** An annotation for a field. It stays an attribute too if the field cannot hold all of it. */
  private Optional<String> take(String annotation, int limit) {
    Optional<String> whole = value(annotations, annotation);
    Optional<String> fitting = whole.map(text -> Text.abbreviate(text, limit));
    if (fitting.equals(whole)) {
      annotations.remove(annotation);
    }
    return fitting;
  }

  private Map<String, String> attributes() {
    Map<String, String> all = new LinkedHashMap<>(labels);
    json.forEachEntry(
        (name, value) -> {
          if (name.endsWith("URL")) {
            string(value, name).filter(url -> !url.isBlank()).ifPresent(url -> add(all, name, url));
          }
        });
    json.path("values").forEachEntry((name, value) -> add(all, "values." + name, value.toString()));
    annotations.forEach((name, text) -> add(all, name, text));
    return AlertText.attributes(all);
  }

  private static void add(Map<String, String> attributes, String name, String value) {
    if (attributes.putIfAbsent(name, value) != null) {
      add(attributes, "annotation." + name, value);
    }
  }

  /** Null also for the year 1, which is how Alertmanager writes "none". */
  private @Nullable Instant time(String field) {
    try {
      return string(json.path(field), field)
          .filter(text -> !text.isEmpty())
          .map(text -> OffsetDateTime.parse(text).toInstant())
          .filter(StorableTimes::isStorable)
          .orElse(null);
    } catch (DateTimeParseException e) {
      throw Refusal.invalid(field + " is not an ISO 8601 time with an offset");
    }
  }

  private Map<String, String> strings(String field) {
    JsonNode object = json.path(field);
    if (!object.isObject() && !isAbsent(object)) {
      throw Refusal.invalid(field + " is not a JSON object");
    }
    Map<String, String> strings = new TreeMap<>();
    object.forEachEntry(
        (name, value) ->
            string(value, Refusal.quote(name) + " in " + field)
                .ifPresent(text -> strings.put(name, text)));
    return strings;
  }

  private static Optional<String> string(JsonNode value, String what) {
    if (!value.isString() && !isAbsent(value)) {
      throw Refusal.invalid(what + " is not a string");
    }
    return isAbsent(value) ? Optional.empty() : Optional.of(value.asString());
  }

  private static boolean isAbsent(JsonNode value) {
    return value.isMissingNode() || value.isNull();
  }

  private static Optional<String> value(Map<String, String> map, String name) {
    return Optional.ofNullable(map.get(name)).map(String::strip).filter(text -> !text.isEmpty());
  }
}
