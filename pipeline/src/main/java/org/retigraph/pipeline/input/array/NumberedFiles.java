package org.retigraph.pipeline.input.array;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The order in which people number things: {@code frame10} comes after {@code frame9}. */
public final class NumberedFiles {
  private static final Pattern DIGITS = Pattern.compile("\\d+");
  private static final Pattern LAST_NUMBER = Pattern.compile("(.*?)(\\d{1,18})(\\D*)");

  public static final Comparator<String> NATURAL_ORDER =
      Comparator.comparing(NumberedFiles::sortKey).thenComparing(Comparator.naturalOrder());

  private NumberedFiles() {}

  /** Puts each number's length before it, so that text order is numeric order. */
  private static String sortKey(String name) {
    return DIGITS
        .matcher(name.toLowerCase(Locale.ROOT))
        .replaceAll(
            match -> {
              String digits = new BigInteger(match.group()).toString();
              return String.valueOf(1000 + digits.length()) + digits;
            });
  }

  /** The files directly in a folder whose names fit, in natural order, without hidden ones. */
  public static List<Path> list(Path folder, Pattern names) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .map(NumberedFiles::name)
          .filter(name -> !name.startsWith(".") && names.matcher(name).matches())
          // Keys are made once, not for each comparison: an hour of frames is 216,000 names.
          .map(name -> Map.entry(sortKey(name) + '\0' + name, folder.resolve(name)))
          .sorted(Map.Entry.comparingByKey())
          .map(Map.Entry::getValue)
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static String name(Path file) {
    return String.valueOf(file.getFileName());
  }

  /** Whether the names differ only in a number that rises by one. */
  public static boolean consecutive(List<Path> files) {
    Set<String> series = new HashSet<>();
    for (int i = 0; i < files.size(); i++) {
      Matcher parts = LAST_NUMBER.matcher(name(files.get(i)));
      series.add(
          parts.matches()
              ? parts.group(1) + "/" + (Long.parseLong(parts.group(2)) - i) + "/" + parts.group(3)
              : name(files.get(i)));
    }
    return series.size() <= 1;
  }
}
