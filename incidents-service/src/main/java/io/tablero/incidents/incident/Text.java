package io.tablero.incidents.incident;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablero.contracts.Refusal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The rules for users' text. Lengths count characters as people do, so an emoji is one. */
public final class Text {

  /** The limit of a title, and of every other short field. */
  public static final int LINE = 1000;

  /** The limit of a description or comment. */
  public static final int PROSE = 30_000;

  private Text() {}

  public static String required(String field, @Nullable String text, int limit) {
    if (text == null || text.isBlank()) {
      throw Refusal.invalid(field + " is required.");
    }
    return within(field, text, limit);
  }

  /** A short field. Spaces around it never count. */
  public static String line(String field, String text) {
    return required(field, text.strip(), LINE);
  }

  /** The first characters, up to the limit. */
  public static String cut(String text, int limit) {
    return text.codePointCount(0, text.length()) <= limit
        ? text
        : text.substring(0, text.offsetByCodePoints(0, limit));
  }

  /** Within the limit, with a mark where it was cut. Half a surrogate pair becomes "?". */
  public static String abbreviate(String text, int limit) {
    String valid = new String(text.getBytes(UTF_8), UTF_8);
    return valid.codePointCount(0, valid.length()) <= limit ? valid : cut(valid, limit - 1) + "…";
  }

  static @Nullable String optionalLine(String field, @Nullable String text) {
    return text == null ? null : optional(field, text.strip(), LINE);
  }

  /** Empty text becomes null, since a CSV file cannot tell the two apart. */
  static @Nullable String optional(String field, @Nullable String text, int limit) {
    return text == null || text.isEmpty() ? null : within(field, text, limit);
  }

  static String within(String field, String text, int limit) {
    int characters = 0;
    for (int index = 0; index < text.length(); characters++) {
      int character = text.codePointAt(index);
      // JSON can spell half a surrogate pair, but UTF-8 would store it as a question mark.
      if (character >= Character.MIN_SURROGATE && character <= Character.MAX_SURROGATE) {
        throw Refusal.invalid(field + " is not valid Unicode.");
      }
      index += Character.charCount(character);
    }
    if (characters > limit) {
      throw Refusal.invalid(
          String.format(
              Locale.ROOT,
              "%s may have at most %,d characters, not %,d.",
              field,
              limit,
              characters));
    }
    return text;
  }
}
