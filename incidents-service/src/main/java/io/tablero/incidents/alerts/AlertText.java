package io.tablero.incidents.alerts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparingInt;

import io.tablero.incidents.incident.Details;
import io.tablero.incidents.incident.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes an alert's text fit an incident. Refusing it would lose it, since nobody sends it again.
 */
final class AlertText {

  /** Short enough that the most names fit the attributes' limit, at four bytes a character. */
  private static final int MAX_NAME = 256;

  private static final String LEFT_OUT = "attributes_left_out";

  private AlertText() {}

  /** Past the limits, the last attributes are counted in place of kept, and the longest are cut. */
  static Map<String, String> attributes(Map<String, String> all) {
    Map<String, String> kept = new LinkedHashMap<>();
    int most = all.size() > Details.MAX_ATTRIBUTES ? Details.MAX_ATTRIBUTES - 1 : all.size();
    all.entrySet().stream()
        .limit(most)
        .forEach(
            entry -> kept.putIfAbsent(Text.abbreviate(entry.getKey(), MAX_NAME), entry.getValue()));
    if (kept.size() < all.size()) {
      kept.put(LEFT_OUT, Integer.toString(all.size() - kept.size()));
    }
    int room =
        Details.MAX_ATTRIBUTE_BYTES - kept.keySet().stream().mapToInt(AlertText::bytes).sum();
    List<Map.Entry<String, String>> shortestFirst =
        kept.entrySet().stream().sorted(comparingInt(entry -> bytes(entry.getValue()))).toList();
    for (int index = 0; index < shortestFirst.size(); index++) {
      Map.Entry<String, String> entry = shortestFirst.get(index);
      entry.setValue(cutToBytes(entry.getValue(), room / (shortestFirst.size() - index)));
      room -= bytes(entry.getValue());
    }
    return kept;
  }

  private static String cutToBytes(String text, int limit) {
    byte[] bytes = text.getBytes(UTF_8);
    if (bytes.length <= limit) {
      return new String(bytes, UTF_8);
    }
    int end = limit - bytes("…");
    while ((bytes[end] & 0xC0) == 0x80) {
      end--; // Back to the first byte of a character.
    }
    return new String(bytes, 0, end, UTF_8) + "…";
  }

  private static int bytes(String text) {
    return text.getBytes(UTF_8).length;
  }
}
