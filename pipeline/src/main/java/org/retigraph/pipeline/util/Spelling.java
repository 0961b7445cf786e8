package org.retigraph.pipeline.util;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;

/** Messages for names that the user may have mistyped. */
public final class Spelling {
  private static final int MOST_LISTED = 16;

  private Spelling() {}

  /** Names the nearest known one, and lists them all if they are few. */
  public static InputException unknown(String kind, String name, Collection<String> known) {
    String nearest =
        known.stream()
            .min(
                Comparator.comparingInt(
                    candidate ->
                        distance(
                            name.toLowerCase(Locale.ROOT), candidate.toLowerCase(Locale.ROOT))))
            .map(candidate -> " Did you mean '" + candidate + "'?")
            .orElse("");
    String choices =
        known.size() <= MOST_LISTED ? " The choices are: " + String.join(", ", known) + "." : "";
    return new InputException("Unknown " + kind + " '" + name + "'." + nearest + choices);
  }

  /** Levenshtein's. */
  private static int distance(String a, String b) {
    int[] row = IntStream.range(0, b.length() + 1).toArray();
    for (int i = 0; i < a.length(); i++) {
      int[] next = new int[row.length];
      next[0] = i + 1;
      for (int j = 0; j < b.length(); j++) {
        next[j + 1] =
            Math.min(
                row[j] + (a.charAt(i) == b.charAt(j) ? 0 : 1), Math.min(row[j + 1], next[j]) + 1);
      }
      row = next;
    }
    return row[b.length()];
  }
}
