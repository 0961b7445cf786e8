package org.retigraph.pipeline.input.movie;

import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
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
  private ImageLabels() {}

  /** Reads numbers from an array, or words or numbers from a table's column named label. */
  static List<String> read(Source labels, Source images) {
    if (TextTable.recognises(labels.file())) {
      TextTable table = TextTable.read(labels.file());
      OptionalInt column =
          labels.variable().map(table::column).orElseGet(() -> table.column("label", "class"));
      if (column.isPresent()) {
        return rows(table, labels, images).stream()
            .map(row -> table.text(row, column.getAsInt()).replaceFirst("^(-?\\d+)\\.0*$", "$1"))
            .toList();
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

  /** The table's rows in the order of the images: by file name if it has them. */
  private static List<Integer> rows(TextTable table, Source labels, Source images) {
    OptionalInt names = table.column("file", "filename", "file_name", "image", "path", "name");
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
}
