package org.retigraph.pipeline.input.movie;

import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.array.ArrayFiles;
import org.retigraph.pipeline.input.array.ImageFiles;
import org.retigraph.pipeline.input.array.NumberedFiles;
import org.retigraph.pipeline.input.text.TextTable;
import org.retigraph.pipeline.util.io.Source;

/** The class of each still image. */
final class ImageLabels {
  private static final String[] FILE_COLUMNS = {
    "file", "filename", "file_name", "image", "path", "name"
  };
  private static final Pattern DECIMAL =
      Pattern.compile("-?\\d{1,30}(?=\\D)([.,]\\d{0,30})?([eE][+-]\\d\\d)?");

  private ImageLabels() {}

  /** Reads numbers from an array, or words or numbers from a table's column of some names. */
  static List<String> read(Source labels, Source images, String... names) {
    if (TextTable.recognises(labels.file())) {
      TextTable table = TextTable.read(labels.file());
      OptionalInt column =
          labels.variable().map(table::column).orElseGet(() -> table.column(names));
      if (column.isPresent()) {
        return rows(table, labels, images).stream()
            .map(row -> label(table.text(row, column.getAsInt())))
            .toList();
      }
      if (table.header().size() > 1 || table.column(FILE_COLUMNS).isPresent()) {
        throw new InputException(
            labels
                + " has no column named "
                + labels.variable().orElse(String.join(" or ", names))
                + ". Pick one of "
                + table.header()
                + " with "
                + labels.file()
                + ":NAME.");
      }
    }
    double[] numbers = ArrayFiles.open(labels).readList(labels);
    if (!Arrays.stream(numbers).allMatch(Double::isFinite)) {
      throw new InputException(labels + " holds NaN or infinity. Give each image a label.");
    }
    return Arrays.stream(numbers)
        .mapToObj(label -> BigDecimal.valueOf(label).stripTrailingZeros().toPlainString())
        .toList();
  }

  /** Programs write the label 7 as 7.0, 7,0 or 7.000e+00 too. */
  private static String label(String text) {
    if (!DECIMAL.matcher(text).matches()) {
      return text;
    }
    BigDecimal number = new BigDecimal(text.replace(',', '.')).stripTrailingZeros();
    return number.scale() <= 0 ? number.toPlainString() : text;
  }

  /**
   * The table's rows in the order of the images: by their numbers or file names, if it has them.
   */
  private static List<Integer> rows(TextTable table, Source labels, Source images) {
    OptionalInt names = table.column(FILE_COLUMNS);
    OptionalInt numbers = table.column("image", "index");
    boolean named = names.isPresent() && !names.equals(numbers) && Files.isDirectory(images.file());
    if (!named && numbers.isPresent() && mostlyNumbers(table, numbers.getAsInt())) {
      return byNumber(table, numbers.getAsInt(), labels);
    }
    if (names.isEmpty() || !Files.isDirectory(images.file())) {
      return IntStream.range(0, table.rowCount()).boxed().toList();
    }
    Map<String, List<Integer>> byName =
        IntStream.range(0, table.rowCount())
            .boxed()
            .collect(
                Collectors.groupingBy(
                    row -> table.text(row, names.getAsInt()).replaceFirst(".*[/\\\\]", "")));
    List<Integer> rows = new ArrayList<>();
    for (Path image : ImageFiles.in(images.file())) {
      List<Integer> found = byName.getOrDefault(NumberedFiles.name(image), List.of());
      if (found.size() != 1) {
        throw new InputException(
            labels + " has " + found.size() + " rows for " + image + ". Give each image one row.");
      }
      rows.add(found.get(0));
    }
    return rows;
  }

  private static boolean mostlyNumbers(TextTable table, int column) {
    return 2
            * IntStream.range(0, table.rowCount())
                .filter(row -> label(table.text(row, column)).matches("\\d+"))
                .count()
        > table.rowCount();
  }

  /** Numbers that ascend leave the rows as they are. Others must count the images from 0 or 1. */
  private static List<Integer> byNumber(TextTable table, int column, Source file) {
    int[] rows = IntStream.range(0, table.rowCount()).toArray();
    double[] numbers = Arrays.stream(rows).mapToDouble(row -> table.number(row, column)).toArray();
    int[] sorted =
        Arrays.stream(rows)
            .boxed()
            .sorted(Comparator.comparingDouble(row -> numbers[row]))
            .mapToInt(Integer::intValue)
            .toArray();
    double least = numbers[sorted[0]];
    if (!Arrays.equals(sorted, rows)
        && (least > 1 || Arrays.stream(rows).anyMatch(k -> numbers[sorted[k]] != least + k))) {
      throw new InputException(
          file.file()
              + " does not number each image once, from 0 or from 1. Correct or remove its column '"
              + table.header().get(column)
              + "'.");
    }
    return Arrays.stream(sorted).boxed().toList();
  }
}
