package io.tablero.incidents.incident;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextTest {

  @ParameterizedTest
  @CsvSource({"leak,leak", "leaks,lea…", "🔥🔥🔥🔥,🔥🔥🔥🔥", "🔥🔥🔥🔥🔥,🔥🔥🔥…"})
  void anAbbreviationCountsCharactersAndMarksItsCut(String text, String abbreviated) {
    assertThat(Text.abbreviate(text, 4)).isEqualTo(abbreviated);
  }
}
