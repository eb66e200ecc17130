package io.tablero.insights.incidents;

import io.tablero.contracts.events.ChangeType;
import io.tablero.contracts.events.Event;
import io.tablero.contracts.events.IncidentChanged;
import io.tablero.contracts.events.RangeChanged;
import io.tablero.contracts.events.RawFeedEntry;
import io.tablero.contracts.incidents.IncidentView;
import io.tablero.defaults.security.ServiceClients;
import io.tablero.defaults.workspaces.WorkspaceDirectory;
import io.tablero.insights.InsightsSettings;
import io.tablero.insights.cluster.RecordChange;
import io.tablero.insights.cluster.RecordIds;
import io.tablero.insights.model.DocumentCodec;
import io.tablero.insights.model.RecordSource;
import io.tablero.storage.Code;
import io.tablero.storage.CodeRange;
import io.tablero.storage.Parallel;
import io.tablero.storage.UnavailableException;
import io.tablero.storage.Workspace;
import io.tablero.storage.Workspaces;
import io.tablero.storage.feed.FeedTrimmedException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.annotation.GetExchange;

/** incidents-service, through the routes that it keeps for other services. */
@Component
final class IncidentSource implements RecordSource<IncidentFacts> {

  static final DocumentCodec<IncidentView> DOCUMENTS = new DocumentCodec<>(IncidentView.class);

  /** An event holds its whole incident, which can be a third of a megabyte. */
  private static final int ENTRIES_PER_FETCH = 50;

  /** Few, since reading one incident's comments can take megabytes of incidents-service's heap. */
  private static final int READS_AT_ONCE = 4;

  /** Every query asks for the heads, and must not hang with incidents-service. */
  private static final Duration HEADS_TIMEOUT = Duration.ofSeconds(2);

  private static final Duration BULK_TIMEOUT = Duration.ofSeconds(30);

  private final IncidentsApi prompt;
  private final IncidentsApi bulk;

  interface IncidentsApi {
    @GetExchange(WorkspaceDirectory.PATH)
    List<Workspaces.Entry> workspaces();

    @GetExchange("/internal/feed")
    long[] heads();

    @GetExchange("/internal/feed/{shard}")
    RawFeedEntry[] feed(@PathVariable int shard, @RequestParam long first, @RequestParam long last);

    @GetExchange("/internal/lanes")
    List<String> lastCodes();

    @GetExchange("/internal/incidents")
    byte[] range(@RequestParam String first, @RequestParam String last);
  }

  IncidentSource(ServiceClients clients, InsightsSettings settings) {
    List<URI> urls = List.of(settings.incidentsUrl());
    this.prompt = clients.create(IncidentsApi.class, "incidents-service", urls, HEADS_TIMEOUT);
    this.bulk = clients.create(IncidentsApi.class, "incidents-service", urls, BULK_TIMEOUT);
  }

  @Override
  public List<Workspaces.Entry> workspaces() {
    return Workspace.DEFAULT.call(prompt::workspaces);
  }

  @Override
  public long[] heads() {
    return prompt.heads();
  }

  @Override
  public Batch<IncidentFacts> after(int shard, long position) {
    RawFeedEntry[] entries = bulk.feed(shard, position + 1, position + ENTRIES_PER_FETCH);
    // Positions have no gaps, but the reply leaves out what retention has trimmed.
    if (entries.length == 0
        || entries[entries.length - 1].position() != position + entries.length) {
      throw new FeedTrimmedException();
    }
    List<RecordChange<IncidentFacts>> deletions = new ArrayList<>();
    List<IncidentView> written = new ArrayList<>();
    List<CodeRange> ranges = new ArrayList<>();
    Set<Code> commented = new HashSet<>();
    for (RawFeedEntry entry : entries) {
      if (entry.event().path("format").asInt(0) > Event.FORMAT) {
        throw new UnavailableException(
            "The feed has an event that needs a later insights-service.");
      }
      Event known = entry.knownEvent().orElse(null);
      if (known instanceof IncidentChanged event) {
        if (event.is(ChangeType.DELETED)) {
          deletions.add(deleted(event.code(), event.version()));
        } else if (event.is(ChangeType.COMMENTED)) {
          commented.add(IncidentFacts.code(event.code()));
        } else if (event.incident() != null) {
          written.add(event.incident());
        }
      } else if (known instanceof RangeChanged event) {
        ranges.add(
            new CodeRange(IncidentFacts.code(event.first()), IncidentFacts.code(event.last())));
      }
    }
    return new Batch<>(
        position + entries.length, deletions, () -> changes(deletions, written, commented), ranges);
  }

  private List<RecordChange<IncidentFacts>> changes(
      List<RecordChange<IncidentFacts>> deletions,
      List<IncidentView> written,
      Set<Code> commented) {
    List<RecordChange<IncidentFacts>> changes = new ArrayList<>(deletions);
    var words = new Words();
    for (IncidentView incident : written) {
      changes.add(stored(incident, List.of(), words, () -> DOCUMENTS.write(incident)));
    }
    // An event holds one comment, and may be late. Reading them all gives what a rebuild would.
    Parallel.map(commented, READS_AT_ONCE, code -> read(new CodeRange(code, code)).found())
        .forEach(changes::addAll);
    return changes;
  }

  @Override
  public List<CodeRange> issued() {
    return bulk.lastCodes().stream()
        .map(IncidentFacts::code)
        .map(last -> new CodeRange(last.withNumber(1), last))
        .toList();
  }

  @Override
  public Read<IncidentFacts> read(CodeRange range) {
    byte[] reply = bulk.range(range.first().toString(), range.last().toString());
    RangeReply read = DOCUMENTS.readReply(reply, RangeReply.class);
    var words = new Words();
    return new Read<>(
        new CodeRange(range.first(), IncidentFacts.code(read.last())),
        Stream.concat(
                read.incidents().stream()
                    .map(
                        item ->
                            stored(
                                item.incident(),
                                read.commentsOf(item),
                                words,
                                () -> item.bytesIn(reply))),
                read.tombstones().stream().map(gone -> deleted(gone.code(), gone.version())))
            .toList());
  }

  private static RecordChange<IncidentFacts> stored(
      IncidentView incident, List<String> comments, Words words, Supplier<byte[]> document) {
    int rank = rank(incident.version(), !comments.isEmpty());
    return RecordChange.stored(IncidentFacts.of(incident, comments, words), rank, document);
  }

  private static RecordChange<IncidentFacts> deleted(String code, int version) {
    return RecordChange.deleted(RecordIds.of(IncidentFacts.code(code)), rank(version, false));
  }

  /** The store's version. A read that brings comments outranks the event of the same version. */
  private static int rank(int version, boolean withComments) {
    return 2 * version + (withComments ? 1 : 0);
  }
}
