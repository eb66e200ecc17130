package io.tablero.contracts.events;

import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A {@link FeedEntry} as a consumer receives it, since a later release may have added its type. */
public record RawFeedEntry(long position, JsonNode event) {

  private static final Set<String> KNOWN_TYPES =
      Stream.concat(
              Stream.of(ChangeType.values()).map(ChangeType::eventType),
              Stream.of(
                  RangeChanged.IMPORTED,
                  RangeChanged.UPDATED,
                  RangeChanged.REMOVED,
                  ImportEnded.TYPE))
          .collect(Collectors.toUnmodifiableSet());

  /** Nothing for a type that this release does not know, which a consumer skips. */
  public Optional<Event> knownEvent() {
    return KNOWN_TYPES.contains(event.path("type").asString(""))
        ? Optional.of(Event.read(event))
        : Optional.empty();
  }
}
