package io.tablero.storage;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * A row for each message of one real queue, from before it is sent until it is handled. So the work
 * outlives a message that expires, is cleared, or is missing from a restored account.
 */
final class Journal {

  /** How late the rows of a process that never returns are found. */
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(5);

  private static final String TEXT = "Text";
  private static final String HIDDEN_UNTIL = "HiddenUntil";
  private static final int MILLIS_DIGITS = 15;

  private final Table table;
  private final String partition;

  /** No row that this process knows of is due earlier, so an idle journal is seldom read. */
  private final AtomicLong earliestDueMillis = new AtomicLong();

  /** The row of one message. Its key starts with the time at which that was first due. */
  record Entry(Table table, String partition, String key, String text) {

    private static final String VERSION = "v3 ";

    static boolean isNamedIn(String message) {
      return message.startsWith(VERSION) && message.split(" ", 4).length == 4;
    }

    static Entry parse(Table table, String message) {
      String[] parts = message.split(" ", 4);
      return new Entry(table, parts[1], parts[2], parts[3]);
    }

    /** What goes on the queue: {@code v3 PARTITION KEY} before the {@link Envelope}. */
    String message() {
      return VERSION + partition + " " + key + " " + text;
    }

    /** Until then nobody takes the message for lost. */
    void hideFor(Duration duration) {
      Row row = Row.of(partition, key).put(TEXT, text);
      table.commit(Write.upsert(row.put(HIDDEN_UNTIL, Instant.now().plus(duration))));
    }

    void delete() {
      table.deleteAll(List.of(Row.of(partition, key)));
    }
  }

  Journal(Table table, String queue) {
    this.table = table;
    this.partition = queue;
  }

  /** Returns the message to send. */
  String add(String text, Duration delay) {
    long due = Instant.now().plus(delay).toEpochMilli();
    var entry = new Entry(table, partition, keyAt(due) + "-" + UUID.randomUUID(), text);
    try {
      entry.hideFor(delay);
    } finally {
      expect(due);
    }
    return entry.message();
  }

  /**
   * Sends the messages again that are overdue by more than the patience.
   *
   * @param backlog whether messages are waiting, which would explain it
   */
  void resendLost(Duration patience, BooleanSupplier backlog, Consumer<String> send) {
    Instant now = Instant.now();
    Instant overdue = now.minus(patience);
    if (earliestDueMillis.get() > overdue.toEpochMilli()) {
      return;
    }
    earliestDueMillis.set(overdue.plus(LONGEST_PAUSE).toEpochMilli());
    try {
      Filter soon = Filter.partition(partition).below(keyAt(earliestDueMillis.get()));
      List<Row> rows = table.first(soon, Table.MAX_PAGE);
      rows.forEach(row -> expect(row.instant(HIDDEN_UNTIL).toEpochMilli()));
      List<Row> late =
          rows.stream().filter(row -> row.instant(HIDDEN_UNTIL).isBefore(overdue)).toList();
      if (!late.isEmpty() && !backlog.getAsBoolean()) {
        for (Row row : late) {
          // Of several workers, the one who writes the row sends.
          if (table.commit(Write.replace(row, row.copy().put(HIDDEN_UNTIL, now)))) {
            send.accept(new Entry(table, partition, row.key(), row.text(TEXT)).message());
          }
        }
      }
    } catch (RuntimeException failure) {
      expect(0);
      throw failure;
    }
  }

  private void expect(long dueMillis) {
    earliestDueMillis.accumulateAndGet(dueMillis, Math::min);
  }

  private static String keyAt(long millis) {
    return Digits.ascending(millis, MILLIS_DIGITS);
  }
}
