package io.tablero.storage;

import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.Function;

/**
 * Lists coded rows by day, lane and number, highest first. Azure returns rows in ascending order
 * only, so this walks each lane downwards in windows of numbers, and reverses each window.
 */
public final class NewestFirst {

  /** Enough days for most pages, without reading the whole directory for the first. */
  private static final int LANES_PER_FETCH = 8;

  /** Enough to cross the gaps that blocks of numbers leave. Later windows double. */
  private static final int NARROW_WINDOWS = 24;

  /** The narrowest window after an empty one, so that a nearly full page crosses a gap too. */
  private static final int GAP_WINDOW = 20;

  /** Keeps a window from shrinking to a single number as the page fills. */
  private static final int SPARE_NUMBERS = 6;

  private final Table table;
  private final Sequences sequences;
  private final String[] select;

  /** Reads only the selected properties; none means all. */
  public NewestFirst(Table table, Sequences sequences, String... select) {
    this.table = table;
    this.sequences = sequences;
    this.select = select;
  }

  /**
   * One page, which is short if {@link PageBuilder#MAX_ROWS_READ} rows did not fill it.
   *
   * @param pick gives a row's item, or nothing to leave the row out
   */
  public <T> Page<T> page(Days days, PageRequest request, Function<Row, Optional<T>> pick) {
    Code after =
        request.cursor() == null ? null : Code.ofCursor(sequences.prefix(), request.cursor());
    LocalDate newest =
        after == null || after.lane().day().isAfter(days.to()) ? days.to() : after.lane().day();
    var walk = new Walk<>(request.limit(), pick);
    if (newest.isBefore(days.from())) {
      return walk.page.build();
    }
    Iterator<CodeRange> lanes =
        sequences.issued(new Days(days.from(), newest), LANES_PER_FETCH).iterator();
    while (walk.page.isOpen() && lanes.hasNext()) {
      Code top = lanes.next().last();
      if (after == null || top.compareTo(after) < 0) {
        walk.down(top, top.number());
      } else if (top.lane().equals(after.lane())) {
        walk.down(top, after.number() - 1);
      }
    }
    return walk.page.build();
  }

  private final class Walk<T> {
    private final PageBuilder<T> page;
    private final Function<Row, Optional<T>> pick;

    private int width;
    private int widest = Table.MAX_PAGE;
    private int windowsRead;
    private int rowsLeftOut;

    Walk(int limit, Function<Row, Optional<T>> pick) {
      this.page = new PageBuilder<>(limit);
      this.pick = pick;
      this.width = Math.min(limit + 1, Table.MAX_PAGE);
    }

    void down(Code lane, int start) {
      int top = start;
      while (top > 0 && page.isOpen()) {
        boolean probing = width > Table.MAX_PAGE;
        int bottom = Math.max(1, top + 1 - (probing ? width : Math.min(width, page.rowsLeft())));
        var window = new CodeRange(lane.withNumber(bottom), lane.withNumber(top));
        top = (probing ? probe(window) : read(window)) - 1;
      }
    }

    /** Crosses a large gap quickly. Returns the lowest number that has been dealt with. */
    private int probe(CodeRange window) {
      if (!table.first(window.filter(), 1, select).isEmpty()) {
        width = Math.max(Table.MAX_PAGE, window.size() / 4);
        return window.last().number() + 1;
      }
      page.passed(window.first(), 0);
      width = Math.min(width * 2, Code.MAX_NUMBER);
      return window.first().number();
    }

    /** Adds the window's rows from the top. Returns the lowest number that has been dealt with. */
    private int read(CodeRange window) {
      Deque<Row> highest = new ArrayDeque<>();
      long weight = 0;
      for (var rows =
              table.scan(window.filter(), window.size(), select).limit(window.size()).iterator();
          rows.hasNext(); ) {
        highest.addFirst(rows.next());
        weight += highest.getFirst().weight();
        // A window too heavy to hold is given up at once, for a narrower one at its top.
        if (weight > PageBuilder.MAX_WEIGHT && highest.size() < window.size()) {
          widest = Math.max(1, highest.size() - 1);
          width = widest;
          return window.last().number() + 1;
        }
      }
      for (Row row : highest) {
        if (page.isOpen()) {
          pick.apply(row)
              .ifPresentOrElse(
                  item -> page.add(codeOf(row), item, row.weight()), () -> rowsLeftOut++);
        }
      }
      page.passed(window.first(), highest.size());
      width = highest.isEmpty() ? nextWidth(0) : Math.min(nextWidth(highest.size()), widest);
      return window.first().number();
    }

    /** A wide window may be full, so it grows only as rows are left out, or in a very large gap. */
    private int nextWidth(int lastRead) {
      if (++windowsRead < NARROW_WINDOWS) {
        int needed = page.itemsWanted() + SPARE_NUMBERS + rowsLeftOut;
        return Math.min(Math.max(needed, lastRead == 0 ? GAP_WINDOW : 0), Table.MAX_PAGE);
      }
      return lastRead == 0 ? width * 2 : Math.min(width * 2, Table.MAX_PAGE);
    }

    private Code codeOf(Row row) {
      return Code.parse(sequences.prefix(), row.key());
    }
  }
}
