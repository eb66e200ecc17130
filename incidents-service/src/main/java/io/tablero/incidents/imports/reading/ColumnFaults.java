package io.tablero.incidents.imports.reading;

import static io.tablero.contracts.Refusal.quote;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.tablero.csv.Column;
import io.tablero.csv.CsvFile;
import io.tablero.csv.CsvRow;
import io.tablero.csv.UnreadableFileException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.commons.io.function.Uncheck;

/**
 * What keeps a file's columns from being chosen. One refusal gives every option to add, so each
 * check here may read the whole file.
 */
final class ColumnFaults {

  private static final int WORDS_SHOWN = 30;
  private static final int LONGEST_WORD = 100;

  private final CsvFile file;
  private final List<String> faults = new ArrayList<>();

  ColumnFaults(CsvFile file) {
    this.file = file;
  }

  /** An option and its value as a shell takes them. */
  static String option(String name, String value) {
    String line = value.replaceAll("\\p{Cc}", " ");
    return name
        + " "
        + (line.matches("[\\w.:=+-]+") ? line : "'" + line.replace("'", "'\\''") + "'");
  }

  void add(String fault) {
    faults.add(fault);
  }

  /** False, with a fault, if the columns of one field mean different things in some row. */
  boolean checkAgreement(List<Column> rivals, UnaryOperator<String> meaning) {
    Optional<CsvRow> first =
        findRow(
            row -> rivals.stream().map(c -> meaning.apply(text(c, row))).distinct().count() > 1);
    if (first.isPresent()) {
      CsvRow row = first.get();
      String field = rivals.get(0).name();
      add(
          "The columns %s could each be the %s, and disagree: line %d has %s. Add %s."
              .formatted(
                  rivals.stream().map(c -> quote(nameOf(c))).collect(joining(" and ")),
                  field,
                  row.line(),
                  rivals.stream().map(c -> quote(text(c, row))).collect(joining(" and ")),
                  rivals.stream()
                      .map(c -> option("--map", field + "=" + nameOf(c)))
                      .collect(joining(" or "))));
    }
    return first.isEmpty();
  }

  void addUnknownWords(Column column, Synonyms<?> words) {
    Set<String> unknown = new LinkedHashSet<>();
    findRow(
        row -> {
          String word = text(column, row);
          if (!words.understands(word)) {
            unknown.add(word.length() > LONGEST_WORD ? "*" : word);
          }
          return unknown.size() > WORDS_SHOWN;
        });
    String field = column.name();
    add(
        ("The column %s is the %s, but has unknown words. Add %s%s with one of %s for each …."
                + " Or add --map %s= to keep the column as an attribute.")
            .formatted(
                quote(nameOf(column)),
                field,
                unknown.stream()
                    .limit(WORDS_SHOWN)
                    .map(word -> option("--value", field + ":" + word + "=…"))
                    .collect(joining(" ")),
                unknown.size() > WORDS_SHOWN ? " " + option("--value", field + ":*=…") : "",
                words.choices(),
                field));
  }

  void refuseIfAny(String ending) {
    if (!faults.isEmpty()) {
      throw new UnreadableFileException(String.join(" ", faults) + ending);
    }
  }

  private String nameOf(Column column) {
    return file.header().nameOf(column);
  }

  private Optional<CsvRow> findRow(Predicate<CsvRow> matches) {
    return Uncheck.get(() -> file.findRow(row -> row.holdsData() && matches.test(row)));
  }

  private static String text(Column column, CsvRow row) {
    return requireNonNullElse(column.text(row), "");
  }
}
