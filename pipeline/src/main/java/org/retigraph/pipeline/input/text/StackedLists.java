package org.retigraph.pipeline.input.text;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Lists of numbers in a single column, each under a line that names it.
 *
 * @param comments whether all the lines between the numbers are comments, which may name nothing
 */
public record StackedLists(List<String> names, List<double[]> lists, boolean comments) {
  /** A word with a number in the next cell is a row of a table, unless it is like "Unit 3". */
  private static final Pattern NAME =
      Pattern.compile("\\p{L}(?!.*[,;\\t]\\s*\\d).*|\\p{L}+\\t\\d+|\\d+\\p{L}");

  /** Empty unless at least two names have numbers under them. */
  public static Optional<StackedLists> read(Path file) {
    TextFile text = new TextFile(file, TextFile.WHOLE_LINES);
    List<Row> sample = text.sample();
    if (sample.stream().noneMatch(row -> row.numbers() > 0) || sample.get(0).numbers() > 0) {
      return Optional.empty();
    }
    TextFile parted = TextFile.of(file);
    TextTable cells = new TextTable(parted.separator() == ';' ? parted : text, Optional.empty(), 1);
    List<String> names = new ArrayList<>();
    List<Integer> starts = new ArrayList<>();
    List<Row> heads = new ArrayList<>();
    text.forEach(
        row -> {
          String line = Header.uncommented(row).cells().stream().findFirst().orElse("");
          if ((NAME.matcher(line).matches() && Header.areNames(List.of(line.replaceAll("\\d", ""))))
              || (cells.rowCount() == 0 && row.numbers() == 0)) {
            names.add(line.replace('\t', ' '));
            heads.add(row);
            starts.add(cells.rowCount());
          } else if (!row.isComment() && !Decimals.isMissing(line)) {
            cells.add(row);
          }
        });
    starts.add(cells.rowCount());
    if (starts.stream().distinct().count() < 3) {
      return Optional.empty();
    }
    int below = starts.lastIndexOf(0) + 1;
    boolean comments = heads.stream().skip(below).allMatch(Row::isComment);
    // Comments may also stand under a header, and among the rows of a table.
    if (comments
        && (!heads.get(below - 1).isComment()
            || IntStream.range(0, cells.rowCount())
                .anyMatch(row -> !Decimals.isNumber(cells.text(row, 0))))) {
      return Optional.empty();
    }
    int lines = linesInName(names, starts, below);
    // Above the first list, a line is a title unless it is built like that list's name.
    int first = below - lines;
    while (first >= lines && pattern(names.get(first - lines)).equals(pattern(names.get(first)))) {
      first -= lines;
    }
    int[] tops = IntStream.iterate(first, top -> top < names.size(), top -> top + lines).toArray();
    return Optional.of(
        new StackedLists(
            joined(names, tops, lines),
            Arrays.stream(tops)
                .mapToObj(
                    top ->
                        IntStream.range(starts.get(top), starts.get(top + lines))
                            .mapToDouble(row -> cells.number(row, 0))
                            .toArray())
                .toList(),
            comments));
  }

  /**
   * How many lines stand above each list: more than one if they recur in a fixed order.
   *
   * @param below the first of the lines that come after some numbers
   */
  private static int linesInName(List<String> names, List<Integer> starts, int below) {
    String last = pattern(names.get(below - 1));
    int lines = names.stream().skip(below).map(StackedLists::pattern).toList().indexOf(last) + 1;
    return lines > 1
            && lines <= below
            && (names.size() - below) % lines == 0
            && IntStream.range(below, names.size())
                .allMatch(
                    k ->
                        (k - below + 1) % lines == 0
                            ? pattern(names.get(k)).equals(last)
                            : starts.get(k).equals(starts.get(k + 1)))
        ? lines
        : 1;
  }

  /** What comes before the first digit. */
  private static String pattern(String name) {
    return name.toLowerCase(Locale.ROOT).replaceFirst("\\d.*", "0");
  }

  /** A line that is the same above every list, such as "Time (s)", is no part of a name. */
  private static List<String> joined(List<String> names, int[] tops, int lines) {
    int[] telling =
        IntStream.range(0, lines)
            .filter(
                line ->
                    lines == 1
                        || Arrays.stream(tops)
                                .mapToObj(top -> names.get(top + line))
                                .distinct()
                                .count()
                            > 1)
            .toArray();
    return Arrays.stream(tops)
        .mapToObj(
            top ->
                Arrays.stream(telling)
                    .mapToObj(line -> names.get(top + line))
                    .collect(Collectors.joining(" ")))
        .toList();
  }
}
