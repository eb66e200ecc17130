package io.tablero.contracts.events;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.Instant;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Something that happened. It may arrive twice, and after a later one. */
@JsonTypeInfo(
    use = JsonTypeInfo.Id.NAME,
    include = JsonTypeInfo.As.EXISTING_PROPERTY,
    property = "type",
    visible = true,
    defaultImpl = IncidentChanged.class)
@JsonSubTypes(
    @JsonSubTypes.Type(
        value = RangeChanged.class,
        names = {RangeChanged.IMPORTED, RangeChanged.UPDATED, RangeChanged.REMOVED}))
public sealed interface Event permits IncidentChanged, RangeChanged, ImportEnded {

  /** The layout of the events that this release writes. */
  int FORMAT = 1;

  /** The actor of a deletion by a retention policy, of which nobody is notified. */
  String RETENTION = "retention";

  /** {@link ImportEnded} is no listed subtype, as those become part of the public API. */
  static Event read(JsonNode json) {
    Class<? extends Event> type =
        json.path("type").asString("").equals(ImportEnded.TYPE) ? ImportEnded.class : Event.class;
    return JsonMapper.shared().treeToValue(json, type);
  }

  int format();

  /** The same on every repeat. */
  String id();

  String type();

  Instant at();

  /** A user's code, {@code import} or {@link #RETENTION}. */
  String actor();
}
