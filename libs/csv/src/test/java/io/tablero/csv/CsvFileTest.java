package io.tablero.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tablero.contracts.Refusal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvFileTest {

  private static final long SEED = 4180;
  private static final List<String> FIELDS = List.of("id", "title");
  private static final List<List<String>> TWO_ROWS =
      List.of(List.of("1", "Cádiz, north"), List.of("2", "Lift"));

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,title\n1,\"Cádiz, north\"\n2,Lift\n",
        "id,title\r\n1,\"Cádiz, north\"\r2,Lift",
        "\ufeffID;Title\n1;Cádiz, north\n;\n  \n2;Lift\n;\n",
        "id\ttitle\n1\tCádiz, north\n2\tLift\n",
        "\"id\"|\"title\"\n\"1\"|\"Cádiz, north\"\n\"2\"|\"Lift\"\n",
        "id, title \n1, \"Cádiz, north\" \n 2 ,\u00a0Lift\0\n",
        "sep=;\nTitle;March, by district, all\n\nid;title\n1;Cádiz, north\n2;Lift\n",
        "id,title,\n1,\"Cádiz, north\"\n2,Lift\n",
      })
  void readsTheSameTableHoweverItWasSaved(String text) throws IOException {
    assertThat(rows(open(text))).isEqualTo(TWO_ROWS);
  }

  @Test
  void acceptsASeparatorAtTheEndOfEveryRow() throws IOException {
    assertThat(rows(open("id,title\n1,a,\n2,b,\n")))
        .containsExactly(List.of("1", "a", ""), List.of("2", "b", ""));
  }

  @Test
  void keepsBackslashesBareQuotesAndLineEnds() throws IOException {
    assertThat(rows(open("id,title\nC:\\new,\"a\\\"\n12\" by 3\"\",\"a\r\n\"\"b\"\"\rc\"\n")))
        .containsExactly(List.of("C:\\new", "a\\"), List.of("12\" by 3\"\"", "a\r\n\"b\"\rc"));
  }

  @Test
  void namesRepeatedAndUnnamedColumns() throws IOException {
    assertThat(open("id,note,,note,title,note\n").header().names())
        .containsExactly("id", "note", "column 3", "note (2)", "title", "note (3)");
  }

  @Test
  void findsAHeaderOfUnknownNamesByItsWidth() throws IOException {
    Header header = open("No errors\n5 results\na;b;c\n1,5;2;3\n4;5;6\n7;8;9\n").header();

    assertThat(header.names()).containsExactly("a", "b", "c");
    assertThat(header.line()).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          id,title,when/1,,2026-03-04/id,title,at/2,b,2026-03-05       | 1
          key,name,when/1,a,2026-03-04/id,title,at/2,b,2026-03-05      | 1
          1,a,2026-03-04/id,title,at/2,b,2026-03-05                    | 1
          Exported,2026-03-09,/id,title,at/1,a,2026-03-04/2,b,2026-03-05 | 2
          """)
  void skipsTitleRowsButNeverDataToReachAHeader(String lines, long header) throws IOException {
    Path path = Files.writeString(folder.resolve("file"), lines.replace('/', '\n'));

    assertThat(
            CsvFile.open(
                    () -> Files.newInputStream(path),
                    ReadOptions.DEFAULTS,
                    List.of("id", "title", "at"))
                .header()
                .line())
        .isEqualTo(header);
  }

  @Test
  void quotesACellThatHoldsAnySeparator() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    CsvWriter writer = new CsvWriter(out);
    writer.write(List.of("a;=1", "a\tb", "a|b", "a b"));
    writer.flush();

    assertThat(out.toString(UTF_8)).isEqualTo("\"a;=1\",\"a\tb\",\"a|b\",a b\r\n");
  }

  @Test
  void rejectsOnlyTheRowsWhoseCellsDoNotLineUp() throws IOException {
    assertThat(rows(open("id,title\n1,\"a\nb\"\n2,b,\n3\n4,\"x\" y\n5,fine\n")))
        .map(Object::toString)
        .satisfiesExactly(
            row -> assertThat(row).isEqualTo("[1, a\nb]"),
            row -> assertThat(row).contains("line 4", "3 cells and the header has 2"),
            row -> assertThat(row).contains("line 5", "1 cells"),
            row -> assertThat(row).contains("line 6", "closing quote"),
            row -> assertThat(row).isEqualTo("[5, fine]"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"3,After\n", "3,\"After, quoted\"\n4,More\n"})
  void refusesAnUnclosedQuoteAndNamesItsLine(String rest) {
    assertRefused(("id,title\n1,Before\n2,\"Never closed\n" + rest).getBytes(UTF_8), "line 3");
  }

  @Test
  void refusesARecordPastTheLimit() {
    assertRefused(("id,title\n1," + "x".repeat(2 << 20)).getBytes(UTF_8), "line 2", "1 MiB");
    assertRefused("x".repeat(2 << 20).getBytes(UTF_8), "line 1", "1 MiB");
    assertRefused(("id,title\n1" + ",".repeat(20_000)).getBytes(UTF_8), "16,384 cells");
  }

  @Test
  void refusesAnEmptyFile() {
    assertRefused("\n \n".getBytes(UTF_8), "empty");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 200_000})
  void namesTheLineOfABadByte(int rowsBefore) {
    String text = "id,title\r\n" + "1,Lift\r\n".repeat(rowsBefore) + "2,Cádiz\r\n";

    assertRefused(text.getBytes(ISO_8859_1), "Line " + (rowsBefore + 2), "UTF-8", "--encoding");
  }

  @Test
  void namesTheLineOfABadByteInAHeaderOrInsideAQuotedCell() {
    assertRefused("Report\nid,title,año\n1,a,b\n".getBytes(ISO_8859_1), "Line 2", "--encoding");
    assertRefused("id,title\n1,\"a\r\nb\rñ\"\n".getBytes(ISO_8859_1), "Line 4", "--encoding");
  }

  @Test
  void takesNoValidCharacterForABadByte() throws IOException {
    String text = "\ufffd" + Character.toString(0x1f3ff);

    assertThat(rows(open("id,title\n1," + text))).containsExactly(List.of("1", text));
  }

  @Test
  void decodesByTheMarkOrElseByTheOption() throws IOException {
    String text = "id;title\n1;Cádiz, north\n2;Lift\n";
    ReadOptions latin = options("encoding", "windows-1252");

    assertThat(rows(open(text.getBytes(ISO_8859_1), latin))).isEqualTo(TWO_ROWS);
    assertThat(rows(open(("\ufeff" + text).getBytes(UTF_16LE), latin))).isEqualTo(TWO_ROWS);
  }

  @Test
  void unpacksEveryMemberOfAGzipFile() throws IOException {
    byte[] packed = gzip("id;title\n1;Cádiz, north\n", "2;Lift\n");

    assertThat(rows(open(packed, ReadOptions.DEFAULTS))).isEqualTo(TWO_ROWS);
    assertRefused(Arrays.copyOf(packed, packed.length - 12), "cut short");
  }

  @Test
  void refusesAGzipFileThatUnpacksPastTheLimit() throws IOException {
    Path path = Files.write(folder.resolve("big"), gzip("id,title\n" + "1,a\n".repeat(600_000)));

    assertThatThrownBy(
            () ->
                CsvFile.open(
                    () -> Files.newInputStream(path), ReadOptions.DEFAULTS, FIELDS, 2 << 20))
        .isInstanceOf(UnreadableFileException.class)
        .hasMessageContaining("unpacks to more than the limit of 2 MB");
  }

  @Test
  void mapsFieldsByNameOrByOptionAndLeavesTheRest() throws IOException {
    ReadOptions options =
        ReadOptions.parse(Map.of("map", List.of("title=what+Where"), "missing", List.of("?")));
    CsvFile file = open("I_D,What,where,x\n?,Leak,Hall,1\n".getBytes(UTF_8), options);
    ColumnMapping mapping = ColumnMapping.of(file, FIELDS, FIELDS);
    List<String> values = new ArrayList<>();
    file.forEachRow(row -> FIELDS.forEach(field -> values.add(mapping.column(field).text(row))));

    assertThat(values).containsExactly(null, "Leak Hall");
    assertThat(mapping.describe()).isEqualTo(Map.of("id", "I_D", "title", "What+where"));
    assertThat(mapping.others()).map(Column::name).containsExactly("x");
  }

  @Test
  void looksNoFurtherThanTheFirstRowThatMatches() throws IOException {
    CsvFile file = open("id,title\n1,a\n2,b\n3,b\n4,\"never closed\n");

    assertThat(file.findRow(row -> row.cell(1).equals("b"))).map(CsvRow::line).contains(3L);
    assertThatThrownBy(() -> file.findRow(row -> false)).hasMessageContaining("never closed");
  }

  @Test
  void listsTheColumnsWhenOneIsMissing() {
    assertThatThrownBy(() -> ColumnMapping.of(open("id,Summary\n1,a\n"), FIELDS, FIELDS))
        .hasMessageContainingAll("--map title=COLUMN", "A+B", "'id', 'Summary'");
  }

  @Test
  void readsACorrectedRejectsFileAsTheOriginal() throws IOException {
    ReadOptions latin = options("encoding", "windows-1252");
    CsvFile file = open("id;title;line\nbad;=Cádiz;7\n".getBytes(ISO_8859_1), latin);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    RejectsWriter rejects = new RejectsWriter(file, out);
    file.forEachRow(row -> rejects.add(row, "no good"));
    rejects.flush();
    CsvFile corrected = open(out.toString(UTF_8).replace("bad", "1").getBytes(UTF_8), latin);

    assertThat(out.toString(UTF_8)).contains("2,Rejected: no good,bad,'=Cádiz,7");
    assertThat(corrected.header().names()).containsExactly("id", "title", "line");
    assertThat(rows(corrected)).containsExactly(List.of("1", "=Cádiz", "7"));
  }

  @Test
  void keepsAFilesOwnLineAndReasonColumns() throws IOException {
    assertThat(open("line,reason,id,title\n3,Jam,1,a\n").header().names()).hasSize(4);
  }

  @Test
  void readsBackAnyTextThatItWrote() throws IOException {
    Random random = new Random(SEED);
    List<List<String>> written =
        IntStream.range(0, 5000)
            .mapToObj(i -> List.of(anyText(random), "row " + i, anyText(random), anyText(random)))
            .toList();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    CsvWriter writer = new CsvWriter(out);
    writer.write(List.of("a", "id", "title", "b"));
    for (List<String> row : written) {
      writer.write(row);
    }
    writer.flush();
    CsvFile file = open(out.toByteArray(), ReadOptions.DEFAULTS);

    assertThat(rows(file.verbatim())).isEqualTo(written);
    file.forEachRow(row -> assertThat(row.asWritten()).noneMatch(c -> c.matches("(?s) *[=+@].*")));
  }

  @Test
  void refusesAFileThatItsWriterAbandoned() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    CsvWriter writer = new CsvWriter(out);
    writer.write(FIELDS);
    writer.abandon("Incomplete");

    assertRefused(out.toByteArray(), "line 2");
  }

  @Test
  void readsOrRefusesAnyTextWithoutFailing() throws IOException {
    Random random = new Random(SEED);
    int read = 0;
    for (int i = 0; i < 300; i++) {
      try {
        read += rows(open(anyText(random) + anyText(random) + anyText(random))).size();
      } catch (UnreadableFileException e) {
        assertThat(e).hasMessageMatching("(?i).*(line \\d|empty).*");
      }
    }
    assertThat(read).isPositive();
  }

  private static String anyText(Random random) {
    String awkward = "\"\"\",,;|\t\r\n\\ '=+-@1a\0\ufeff";
    return Stream.generate(
            () ->
                random.nextInt(5) > 0
                    ? String.valueOf(awkward.charAt(random.nextInt(awkward.length())))
                    : Character.toString(
                        random.nextBoolean()
                            ? random.nextInt(0xd800)
                            : random.nextInt(0xe000, 0x110000)))
        .limit(random.nextInt(9))
        .collect(Collectors.joining());
  }

  private void assertRefused(byte[] bytes, String... words) {
    assertThatThrownBy(() -> rows(open(bytes, ReadOptions.DEFAULTS)))
        .isInstanceOf(UnreadableFileException.class)
        .hasMessageContainingAll(words);
  }

  private static List<List<String>> rows(CsvFile file) throws IOException {
    List<List<String>> rows = new ArrayList<>();
    file.forEachRow(
        row -> {
          try {
            rows.add(IntStream.range(0, file.header().names().size()).mapToObj(row::cell).toList());
          } catch (Refusal e) {
            rows.add(List.of("line " + row.line(), e.getMessage()));
          }
        });
    return rows;
  }

  private CsvFile open(String text) throws IOException {
    return open(text.getBytes(UTF_8), ReadOptions.DEFAULTS);
  }

  private CsvFile open(byte[] bytes, ReadOptions options) throws IOException {
    return CsvFile.open(() -> new ByteArrayInputStream(bytes), options, FIELDS);
  }

  private static ReadOptions options(String name, String value) {
    return ReadOptions.parse(Map.of(name, List.of(value)));
  }

  private static byte[] gzip(String... members) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    for (String member : members) {
      try (OutputStream out = new GZIPOutputStream(packed)) {
        out.write(member.getBytes(UTF_8));
      }
    }
    return packed.toByteArray();
  }
}
