package io.tablero.incidents.feed;

import io.swagger.v3.oas.annotations.Hidden;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.tablero.contracts.Refusal;
import io.tablero.contracts.events.Event;
import io.tablero.contracts.events.FeedEntry;
import io.tablero.contracts.events.ImportEnded;
import io.tablero.contracts.events.IncidentChanged;
import io.tablero.defaults.security.Requires;
import io.tablero.defaults.security.Role;
import io.tablero.storage.Page;
import io.tablero.storage.PageRequest;
import io.tablero.storage.feed.Feed;
import io.tablero.storage.feed.FeedReader;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Changes")
final class FeedController {

  private final Feed<Event> feed;
  private final FeedReader<Event> reader;

  FeedController(Feed<Event> feed) {
    this.feed = feed;
    this.reader = new FeedReader<>(feed);
  }

  @GetMapping("/api/v1/changes")
  @Requires(Role.VIEWER)
  @Operation(
      summary = "Follow every change",
      description =
          """
          Keep `next`, which is never null, and ask again with it. No change is skipped. After a \
          crash one may come twice under the same `id`, and of two for one incident the higher \
          `version` is the later. An import appears as ranges of codes, and a repeat of one has a \
          new `id`.\
          """)
  @ApiResponse(responseCode = "200", description = "The changes after the cursor.")
  @ApiResponse(
      responseCode = "410",
      description = "Retention has trimmed changes after the cursor.")
  Page<Event> changes(
      @RequestParam @Nullable Integer limit,
      @RequestParam @Nullable String cursor,
      @Parameter(
              description =
                  "Without a cursor, start at the present end instead of the oldest change.")
          @RequestParam(defaultValue = "false")
          boolean latest) {
    PageRequest request = PageRequest.of(limit, cursor);
    Page<Event> page = latest && request.cursor() == null ? reader.end() : reader.page(request);
    return new Page<>(
        page.items().stream()
            .filter(event -> !(event instanceof ImportEnded))
            .map(
                event -> event instanceof IncidentChanged change ? change.withoutPrevious() : event)
            .toList(),
        page.next());
  }

  /** The last position of each shard. */
  @GetMapping("/internal/feed")
  @Requires(Role.SERVICE)
  @Hidden
  long[] heads() {
    return feed.heads();
  }

  /** The last position of each shard that has been trimmed, or 0. */
  @GetMapping("/internal/feed-trimmed")
  @Requires(Role.SERVICE)
  @Hidden
  long[] trimmedThrough() {
    return feed.trimmedThrough();
  }

  /** The entries that a notice names, or the first thousand of them, but for trimmed ones. */
  @GetMapping("/internal/feed/{shard}")
  @Requires(Role.SERVICE)
  @Hidden
  List<FeedEntry> entries(
      @PathVariable int shard, @RequestParam long first, @RequestParam long last) {
    if (first < 1 || last < first) {
      throw Refusal.invalid("first must be between 1 and last.");
    }
    return feed.between(shard, first, last).stream()
        .map(entry -> new FeedEntry(shard, entry.position(), entry.event()))
        .toList();
  }
}
