package io.tablero.insights.incidents;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Turns text into what a {@link TextQuery} reads: its distinct terms, each between spaces. So
 * "Leaks at logs.example.com" becomes " leak at logs.example.com log+exampl+com ".
 *
 * <p>An instance serves one batch on one thread, and analyses a repeated word only once.
 */
final class Words {

  /** Stands between the stems of a token's parts. No token holds it. */
  static final String STEM_JOINER = "+";

  /** As long as a description. */
  static final int MAX_CHARACTERS = 30_000;

  private static final int MAX_REMEMBERED = 10_000;

  private final Map<String, List<String>> remembered = new HashMap<>();

  String of(Collection<String> texts) {
    return within(Integer.MAX_VALUE, texts);
  }

  /** For texts of any size: the terms that come first, up to {@link #MAX_CHARACTERS}. */
  String firstOf(Collection<String> texts) {
    return within(MAX_CHARACTERS, texts);
  }

  private String within(int limit, Collection<String> texts) {
    Set<String> seen = new HashSet<>();
    var terms = new StringBuilder(" ");
    for (String text : texts) {
      for (String word : text.split(" ")) {
        if (remembered.size() == MAX_REMEMBERED) {
          remembered.clear();
        }
        for (String term : remembered.computeIfAbsent(word, Words::analyse)) {
          if (term.length() <= limit - terms.length() && seen.add(term)) {
            terms.append(term).append(' ');
          }
        }
      }
    }
    return terms.toString();
  }

  private static List<String> analyse(String text) {
    List<String> terms = new ArrayList<>(2);
    for (Token token : Token.split(text)) {
      if (token.kind() == Token.Kind.UNSPACED || isNumeric(token.text())) {
        terms.add(token.text());
      } else {
        if (token.kind() != Token.Kind.WORD) {
          terms.add(token.text());
        }
        terms.add(String.join(STEM_JOINER, token.stems()));
      }
    }
    return terms;
  }

  /** Such as 10.0.0.12, whose parts are their own stems. */
  private static boolean isNumeric(String text) {
    return text.chars().allMatch(c -> (c >= '0' && c <= '9') || Token.JOINERS.indexOf(c) >= 0);
  }
}
