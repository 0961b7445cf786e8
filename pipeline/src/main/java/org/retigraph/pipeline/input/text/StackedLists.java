package org.retigraph.pipeline.input.text;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Lists of numbers in a single column, each under a line that names it. */
public record StackedLists(List<String> names, List<double[]> lists) {
  /** A word with a number in the next cell is a row of a table. */
  private static final Pattern NAME = Pattern.compile("\\p{L}(?!.*[,;\\t]\\s*\\d).*");

  /** Empty unless at least two names have numbers under them. */
  public static Optional<StackedLists> read(Path file) {
    TextFile text = new TextFile(file, TextFile.WHOLE_LINES);
    List<Row> sample = text.sample();
    if (sample.stream().noneMatch(row -> row.numbers() > 0) || sample.get(0).numbers() > 0) {
      return Optional.empty();
    }
    Cells cells = new Cells(1, TextFile.of(file).separator() == ';' ? ';' : TextFile.WHOLE_LINES);
    List<String> names = new ArrayList<>();
    List<Integer> starts = new ArrayList<>();
    text.forEach(
        row -> {
          String line = Header.uncommented(row).cells().stream().findFirst().orElse("");
          if ((NAME.matcher(line).matches() && Header.areNames(List.of(line.replaceAll("\\d", ""))))
              || (cells.rows() == 0 && row.numbers() == 0)) {
            names.add(line);
            starts.add(cells.rows());
          } else if (!row.isComment() && !Decimals.isMissing(line)) {
            cells.add(row, 0);
          }
        });
    starts.add(cells.rows());
    if (starts.stream().distinct().count() < 3) {
      return Optional.empty();
    }
    // Above the first list, a line is a title unless it is built like that list's name.
    int first = starts.lastIndexOf(0);
    while (first > 0 && pattern(names.get(first - 1)).equals(pattern(names.get(first)))) {
      first--;
    }
    return Optional.of(
        new StackedLists(
            names.subList(first, names.size()),
            IntStream.range(first, names.size())
                .mapToObj(
                    list ->
                        IntStream.range(starts.get(list), starts.get(list + 1))
                            .mapToDouble(row -> cells.number(row, 0, file, column -> "1"))
                            .toArray())
                .toList()));
  }

  /** What comes before the first digit. */
  private static String pattern(String name) {
    return name.toLowerCase(Locale.ROOT).replaceFirst("\\d.*", "0");
  }
}
