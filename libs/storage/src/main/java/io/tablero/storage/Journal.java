package io.tablero.storage;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A row for each message of one queue, from before it is sent until it is handled. So the work
 * outlives a message that expires, is cleared, or is missing from a restored account. The queue
 * works on while the table is unavailable.
 */
final class Journal {

  private static final Logger log = LoggerFactory.getLogger(Journal.class);

  /** How late the rows of a process that never returns are found. */
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(5);

  /**
   * A queue's length also counts repeats, and Azure may overstate it. After this it is no excuse.
   */
  private static final Duration LONGEST_DOUBT = Duration.ofMinutes(10);

  /** A message is {@code v3 PARTITION KEY}, and then its {@link Envelope}. */
  private static final String VERSION = "v3";

  private static final String TEXT = "Text";
  private static final String DUE = "Due";
  private static final int MILLIS_DIGITS = 15;

  private final Table table;
  private final List<String> partitions;

  /** No row that this process knows of is due earlier, so an idle journal is seldom read. */
  private final AtomicLong earliestDueMillis = new AtomicLong();

  /**
   * There is a partition for each shard. A row's key starts with the time when it was first due.
   */
  Journal(Table table, List<String> partitions) {
    this.table = table;
    this.partitions = partitions;
  }

  /** The message's envelope, which is all of one that was sent without a journal. */
  static String textOf(String message) {
    String[] parts = message.split(" ", 4);
    return namesRow(parts) ? parts[3] : message;
  }

  /** Returns the message to send. */
  String add(int shard, String text, Duration delay) {
    Instant due = Instant.now().plus(delay);
    String key = keyAt(due) + "-" + UUID.randomUUID();
    Row row = Row.of(partitions.get(shard), key).put(TEXT, text).put(DUE, due);
    attempt(() -> table.commit(Write.upsert(row)));
    expect(due);
    return messageOf(row);
  }

  /** A row that stays only brings its message once more. */
  void remove(String message) {
    String[] parts = message.split(" ", 4);
    if (namesRow(parts)) {
      attempt(() -> table.deleteAll(List.of(Row.of(parts[1], parts[2]))));
    }
  }

  /**
   * Of the messages that are overdue by more than the patience, sends as many again as the queue
   * lacks. It takes the oldest, since the others are being handled.
   *
   * @param backlog whether messages are waiting, which makes counting needless and dear
   * @param length of the queue, with the messages that are hidden
   */
  void resendLost(
      Duration patience, BooleanSupplier backlog, LongSupplier length, Consumer<String> send) {
    Instant now = Instant.now();
    List<Row> late = dueBefore(now.minus(patience));
    if (late.isEmpty() || backlog.getAsBoolean()) {
      return;
    }
    long before = length.getAsLong();
    long lacking = count() - Math.max(before, length.getAsLong());
    for (Row row : late) {
      boolean lost = lacking-- > 0 || row.instant(DUE).isBefore(now.minus(LONGEST_DOUBT));
      // Of several workers, the one who writes the row sends.
      if (lost && table.commit(Write.replace(row, row.copy().put(DUE, now)))) {
        send.accept(messageOf(row));
      }
    }
  }

  /** Oldest first. It also notes when to look again. */
  private List<Row> dueBefore(Instant time) {
    if (earliestDueMillis.get() > time.toEpochMilli()) {
      return List.of();
    }
    Instant horizon = time.plus(LONGEST_PAUSE);
    earliestDueMillis.set(horizon.toEpochMilli());
    List<Row> rows = new ArrayList<>();
    try {
      for (String partition : partitions) {
        rows.addAll(table.first(Filter.partition(partition).below(keyAt(horizon)), Table.MAX_PAGE));
      }
    } catch (RuntimeException failure) {
      expect(time);
      throw failure;
    }
    rows.forEach(row -> expect(row.instant(DUE)));
    return rows.stream()
        .filter(row -> row.instant(DUE).isBefore(time))
        .sorted(Comparator.comparing(row -> row.instant(DUE)))
        .toList();
  }

  private long count() {
    return partitions.stream()
        .mapToLong(
            partition -> table.scan(Filter.partition(partition), Table.MAX_PAGE, DUE).count())
        .sum();
  }

  private void expect(Instant due) {
    earliestDueMillis.accumulateAndGet(due.toEpochMilli(), Math::min);
  }

  private static void attempt(Runnable write) {
    try {
      write.run();
    } catch (UnavailableException outage) {
      log.debug("A message goes without its row: {}", outage.getMessage());
    }
  }

  private static String messageOf(Row row) {
    return String.join(" ", VERSION, row.partition(), row.key(), row.text(TEXT));
  }

  private static boolean namesRow(String[] parts) {
    return parts.length == 4 && parts[0].equals(VERSION);
  }

  private static String keyAt(Instant time) {
    return Digits.ascending(time.toEpochMilli(), MILLIS_DIGITS);
  }
}
