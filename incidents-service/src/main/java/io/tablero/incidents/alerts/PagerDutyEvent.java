package io.tablero.incidents.alerts;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablero.contracts.Refusal;
import io.tablero.contracts.incidents.Severity;
import io.tablero.incidents.incident.DedupKey;
import io.tablero.incidents.incident.Details;
import io.tablero.incidents.incident.StorableTimes;
import io.tablero.incidents.incident.Text;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoField;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One event of PagerDuty's Events API v2. Unknown fields are ignored, as they are there. */
final class PagerDutyEvent {

  private static final int MAX_DEDUP_KEY = 255;

  private static final Map<String, Severity> SEVERITIES =
      Map.of(
          "critical", Severity.CRITICAL,
          "error", Severity.HIGH,
          "warning", Severity.MEDIUM,
          "info", Severity.LOW);

  /** The offset may be {@code Z}, {@code +00:00} or {@code +0000}. Without one it is UTC. */
  private static final DateTimeFormatter TIMESTAMP =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
          .appendPattern("[XXX][XX]")
          .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
          .toFormatter(Locale.ROOT);

  private final JsonNode json;
  private final JsonNode payload;
  private final Action action;
  private final String dedupKey;

  enum Action {
    TRIGGER,
    ACKNOWLEDGE,
    RESOLVE
  }

  PagerDutyEvent(byte[] body) {
    try {
      this.json = JsonMapper.shared().readTree(new String(body, UTF_8).replaceFirst("^\uFEFF", ""));
    } catch (JacksonException e) {
      throw Refusal.invalid("The body is not valid JSON.");
    }
    this.payload = json.path("payload");
    this.action =
        switch (required("event_action")) {
          case "trigger" -> Action.TRIGGER;
          case "acknowledge" -> Action.ACKNOWLEDGE;
          case "resolve" -> Action.RESOLVE;
          default -> throw Refusal.invalid("event_action must be trigger, acknowledge or resolve.");
        };
    String key =
        action == Action.TRIGGER
            ? text(json.path("dedup_key"))
                .orElseGet(() -> UUID.randomUUID().toString().replace("-", ""))
            : required("dedup_key");
    this.dedupKey = Text.required("dedup_key", key, MAX_DEDUP_KEY);
  }

  String routingKey() {
    return required("routing_key");
  }

  Action action() {
    return action;
  }

  String dedupKey() {
    return dedupKey;
  }

  /** A resolution names no start, so the next trigger is never taken for a late copy. */
  Alert toAlert(String source, Instant now) {
    var key = new DedupKey(source, dedupKey);
    if (action != Action.TRIGGER) {
      var bare = new Details(dedupKey, null, null, Severity.LOW, null, null, null, Map.of());
      return new Alert(key, false, null, null, bare);
    }
    // A start in the future would keep the incident from resolving.
    return new Alert(key, true, timestamp().filter(now::isAfter).orElse(null), null, details());
  }

  private Details details() {
    String summary = required("payload.summary");
    String title = Text.abbreviate(summary, Text.LINE);
    Severity severity = SEVERITIES.get(required("payload.severity").toLowerCase(Locale.ROOT));
    if (severity == null) {
      throw Refusal.invalid("payload.severity must be critical, error, warning or info.");
    }
    Map<String, String> attributes = new LinkedHashMap<>();
    attributes.put("source", required("payload.source"));
    if (!title.equals(summary)) {
      attributes.put("summary", summary);
    }
    List.of("component", "group", "class")
        .forEach(name -> add(attributes, name, payload.path(name)));
    List.of("client", "client_url").forEach(name -> add(attributes, name, json.path(name)));
    json.path("links").forEach(link -> add(attributes, "link", link.path("href")));
    json.path("images").forEach(image -> add(attributes, "image", image.path("src")));
    JsonNode custom = payload.path("custom_details");
    custom.forEachEntry((name, value) -> add(attributes, name, value));
    return new Details(
        title,
        text(custom.isObject() ? custom.path("description") : custom)
            .or(() -> text(custom.path("firing"))) // Where Alertmanager lists its alerts.
            .map(description -> Text.abbreviate(description, Text.PROSE))
            .orElse(null),
        text(payload.path("class")).map(name -> Text.abbreviate(name, Text.LINE)).orElse(null),
        severity,
        null,
        null,
        null,
        AlertText.attributes(attributes));
  }

  /** Nothing if it cannot be read, which is no reason to lose a page. */
  private Optional<Instant> timestamp() {
    try {
      return text(payload.path("timestamp"))
          .map(text -> OffsetDateTime.parse(text, TIMESTAMP).toInstant())
          .filter(StorableTimes::isStorable);
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }

  /** A name that is taken gets a number after it. */
  private static void add(Map<String, String> attributes, String name, JsonNode value) {
    text(value)
        .ifPresent(
            text -> {
              if (attributes.putIfAbsent(name, text) != null) {
                attributes.put(name + "." + attributes.size(), text);
              }
            });
  }

  private String required(String field) {
    return Optional.of(json.at("/" + field.replace('.', '/')))
        .filter(JsonNode::isValueNode)
        .flatMap(PagerDutyEvent::text)
        .orElseThrow(() -> Refusal.invalid(field + " is required, as a string."));
  }

  /** What is no string is shown as JSON. */
  private static Optional<String> text(JsonNode value) {
    return Optional.of(value)
        .filter(node -> !node.isMissingNode() && !node.isNull())
        .map(node -> node.isString() ? node.asString().strip() : node.toString())
        .filter(text -> !text.isEmpty());
  }
}
