package io.tablero.insights.weather;

import static java.util.stream.Collectors.joining;

import io.tablero.insights.cluster.RecordChange;
import io.tablero.insights.model.DocumentCodec;
import io.tablero.insights.model.RecordSource;
import io.tablero.storage.Code;
import io.tablero.storage.CodeRange;
import io.tablero.storage.Days;
import io.tablero.storage.Digits;
import io.tablero.storage.Filter;
import io.tablero.storage.Row;
import io.tablero.storage.Sequences;
import io.tablero.storage.Storage;
import io.tablero.storage.Table;
import io.tablero.storage.Workspaces;
import io.tablero.storage.Write;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/**
 * The readings, and a feed of the ranges that imports have changed. The model follows that feed as
 * it follows the incidents', so an import never has to reach Ignite.
 */
@Component
final class WeatherTables implements RecordSource<ReadingFacts> {

  static final DocumentCodec<Reading.Json> DOCUMENTS = new DocumentCodec<>(Reading.Json.class);

  private static final String FEED = "feed";
  private static final String HEAD = "HEAD";
  private static final String POSITION = "Position";
  private static final String RANGES = "Ranges";
  private static final int ENTRIES_PER_FETCH = 20;

  private final Table readings;
  private final Table feed;
  private final Sequences codes;
  private final Workspaces workspaces;

  WeatherTables(Storage storage) {
    this.readings = storage.table("weather");
    this.feed = storage.table("weatherfeed");
    this.codes = new Sequences(storage.table("weathercounters"), ReadingFacts.KIND.prefix());
    this.workspaces = storage.workspaces();
  }

  Table readings() {
    return readings;
  }

  Sequences codes() {
    return codes;
  }

  /** An entry and the head commit together, so no position is seen before a lower one. */
  void announce(List<CodeRange> ranges) {
    String text =
        ranges.stream().map(range -> range.first() + " " + range.last()).collect(joining(","));
    feed.update(
        Row.of(FEED, HEAD),
        head -> {
          long position = position(head.stored()) + 1;
          head.edit().put(POSITION, position);
          head.also(Write.insert(Row.of(FEED, key(position)).put(RANGES, text)));
        });
  }

  @Override
  public List<Workspaces.Entry> workspaces() {
    return workspaces.list();
  }

  @Override
  public long[] heads() {
    return new long[] {position(feed.find(FEED, HEAD))};
  }

  @Override
  public Batch<ReadingFacts> after(int shard, long position) {
    List<Row> entries =
        feed.first(Filter.partition(FEED).after(key(position)).below(HEAD), ENTRIES_PER_FETCH);
    List<CodeRange> ranges =
        entries.stream()
            .flatMap(entry -> Stream.of(entry.text(RANGES).split(",")))
            .map(range -> range.split(" "))
            .map(
                ends ->
                    new CodeRange(
                        Code.parse(codes.prefix(), ends[0]), Code.parse(codes.prefix(), ends[1])))
            .toList();
    return new Batch<>(position + entries.size(), List.of(), List::of, ranges);
  }

  @Override
  public List<CodeRange> issued() {
    return codes.issued(Days.ALL).toList();
  }

  @Override
  public Read<ReadingFacts> read(CodeRange range) {
    return new Read<>(
        range,
        readings
            .scan(range.filter())
            .map(Reading.MAPPING::read)
            .map(WeatherTables::stored)
            .toList());
  }

  private static RecordChange<ReadingFacts> stored(Reading reading) {
    return RecordChange.stored(
        ReadingFacts.of(reading), reading.version(), () -> DOCUMENTS.write(reading.toJson()));
  }

  private static long position(Optional<Row> head) {
    return head.map(row -> row.number(POSITION)).orElse(0L);
  }

  /** Digits sort before the head's key. */
  private static String key(long position) {
    return Digits.ascending(position, 19);
  }
}
