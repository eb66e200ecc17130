package io.tablero.csv;

import io.tablero.csv.RecordReader.Raw;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOPredicate;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A user's CSV file, whose separator and header have been found. It can be read any number of
 * times, in constant memory. Any method may throw {@link UnreadableFileException}.
 *
 * <pre>{@code
 * CsvFile file = CsvFile.open(() -> Files.newInputStream(path), options, fields);
 * ColumnMapping mapping = ColumnMapping.of(file, fields, required);
 * Dates dates = Dates.of(file, List.of(mapping.column("captured_at")));
 * file.forEachRow(row -> ...);
 * }</pre>
 */
public final class CsvFile {

  /** The most that a file may hold, packed or unpacked. */
  public static final long MAX_BYTES = 10L << 30;

  private static final int SAMPLE_LENGTH = RecordReader.MAX_LENGTH + 1024;

  private final FileText text;
  private final ReadOptions options;
  private final TableLayout layout;
  private final boolean verbatim;
  private final boolean rejects;
  private final List<String> columns;
  private final Header header;
  private final @Nullable SheetCopy sheet;

  private CsvFile(
      FileText text,
      ReadOptions options,
      TableLayout layout,
      boolean verbatim,
      @Nullable SheetCopy sheet) {
    this.sheet = sheet;
    this.text = text;
    this.options = options;
    this.layout = layout;
    this.verbatim = verbatim;
    this.rejects = RejectsWriter.wrote(layout);
    this.columns = original(layout.columns());
    this.header = new Header(shown(layout.header().line()), columns);
  }

  /**
   * Finds the table in a file that may still be arriving, and whose size the caller limits.
   *
   * @param content opens the file at its start, each time anew
   * @param knownNames column names by which to tell the header from the title rows above it
   */
  public static CsvFile open(
      IOSupplier<InputStream> content, ReadOptions options, Collection<String> knownNames)
      throws IOException {
    return open(content, options, knownNames, MAX_BYTES);
  }

  /**
   * Also takes an {@code .xlsx} workbook, whose sheet it copies into a folder that the caller
   * removes.
   */
  public static CsvFile open(
      IOSupplier<InputStream> content,
      ReadOptions options,
      Collection<String> knownNames,
      Path folder)
      throws IOException {
    if (!Workbook.matches(content)) {
      return open(content, options, knownNames);
    }
    SheetCopy sheet = Workbook.copySheet(content, options.sheet(), folder, WorkbookScan.MAX_BYTES);
    CsvFile copy = open(sheet::open, options, knownNames);
    return new CsvFile(copy.text, options, copy.layout, false, sheet);
  }

  static CsvFile open(
      IOSupplier<InputStream> content,
      ReadOptions options,
      Collection<String> knownNames,
      long maxBytes)
      throws IOException {
    FileText text = new FileText(content, options.encoding());
    Set<String> keys = new HashSet<>();
    knownNames.forEach(name -> keys.add(Header.key(name)));
    for (String mapped : options.map().values()) {
      keys.add(Header.key(mapped));
      ColumnMapping.parts(mapped).forEach(name -> keys.add(Header.key(name)));
    }
    keys.remove("");
    TableLayout layout = findTable(text, keys);
    text.requireUnpackedAtMost(maxBytes);
    return new CsvFile(text, options, layout, false, null);
  }

  /** This file as one that {@link CsvWriter} wrote: guards are removed, and nothing is trimmed. */
  public CsvFile verbatim() {
    return new CsvFile(text, options, layout, true, sheet);
  }

  public Header header() {
    return header;
  }

  /** The rows of data among the first hundred records, which were read to find the header. */
  public List<CsvRow> sample() {
    return layout.rows().stream()
        .map(raw -> row(raw, this::clean))
        .filter(CsvRow::holdsData)
        .toList();
  }

  /** Reads the rows below the header, except for empty ones. */
  public void forEachRow(IOConsumer<CsvRow> handler) throws IOException {
    findRow(
        row -> {
          handler.accept(row);
          return false;
        });
  }

  /** The first row that matches. It reads no further. */
  public Optional<CsvRow> findRow(IOPredicate<CsvRow> matches) throws IOException {
    UnaryOperator<String> cleaning = this::clean;
    try (Reader reader = text.open()) {
      RecordReader records = new RecordReader(reader, layout.separator());
      while (true) {
        Raw raw;
        try {
          raw = records.next();
        } catch (IOException e) {
          throw text.explain(e);
        }
        if (raw == null) {
          return Optional.empty();
        }
        if (raw.line() > layout.header().line()) {
          CsvRow row = row(raw, cleaning);
          if (matches.test(row)) {
            return Optional.of(row);
          }
        }
      }
    }
  }

  public ReadOptions options() {
    return options;
  }

  SerialDates serials() {
    return sheet == null ? SerialDates.FROM_1900 : sheet.serials();
  }

  List<String> headerAsWritten() {
    return columns;
  }

  private CsvRow row(Raw raw, UnaryOperator<String> cleaning) {
    List<String> cells = original(raw.cells());
    String fault = raw.fault();
    if (fault == null && cells.size() != columns.size()) {
      fault =
          "the row has %d cells and the header has %d%s"
              .formatted(
                  cells.size(),
                  columns.size(),
                  cells.size() > columns.size() ? "; quote any cell that holds the separator" : "");
    }
    return new CsvRow(shown(raw.line()), cells, fault, cleaning);
  }

  /** The number that the user sees: a line's in an editor, or a row's in a spreadsheet. */
  private long shown(long line) {
    return sheet == null ? line : sheet.rowAt(line);
  }

  private List<String> original(List<String> cells) {
    return rejects ? RejectsWriter.original(cells) : cells;
  }

  private String clean(String cell) {
    String value = verbatim ? Cells.unguard(cell) : Cells.trim(cell);
    return options.missing().contains(value) ? "" : value;
  }

  private static TableLayout findTable(FileText text, Set<String> knownKeys) throws IOException {
    try (Reader reader = text.open()) {
      char[] start = new char[SAMPLE_LENGTH];
      return TableLayout.of(new String(start, 0, IOUtils.read(reader, start)), knownKeys);
    } catch (IOException e) {
      throw text.explain(e);
    }
  }
}
