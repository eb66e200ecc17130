package io.tablero.systemtests.campaign;

import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Text that only one operation wrote, such as {@code mark-2-107.}, and that names its tenant. */
final class Marks {
  private static final Pattern MARK = Pattern.compile("mark-(\\d+)-[\\d-]+\\.");

  private Marks() {}

  static String of(int tenant, int operation) {
    return "mark-" + tenant + "-" + operation + ".";
  }

  /** For one row or alert of the operation that has this mark. */
  static String part(String mark, int number) {
    return mark.replace(".", "-" + number + ".");
  }

  static Stream<String> in(String text) {
    return MARK.matcher(text).results().map(MatchResult::group);
  }

  static int tenantOf(String mark) {
    return Integer.parseInt(mark.split("-")[1]);
  }
}
