package org.retigraph.pipeline.input.movie;

import java.nio.file.Files;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.input.text.TextTable;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;

/** Images that must share a fold, such as the frames of one clip. */
public final class ImageGroups {
  private ImageGroups() {}

  /**
   * Reads one group for each image, as labels are read, from the column named "group".
   *
   * @return for each of the stills, the first of them that is in its group
   */
  public static int[] read(Source groups, Source images, Stills stills, RunLog log) {
    int[] ids = stills.ids();
    Optional<TextTable> table =
        Optional.of(groups.file()).filter(TextTable::recognises).map(TextTable::read);
    String column =
        groups
            .variable()
            .or(
                () ->
                    table.map(
                        found ->
                            found
                                .header()
                                .get(
                                    found
                                        .column("group", "clip")
                                        .orElseThrow(() -> noColumn(groups)))))
            .orElse("");
    List<String> names =
        ImageLabels.read(
            column.isEmpty() ? groups : new Source(groups.file(), Optional.of(column)), images);
    log.checksum(groups.file());
    int count = names.size();
    // With --classes only some of the source's images are in use.
    if (stills.classes().isPresent() ? count <= ids[ids.length - 1] : count != ids.length) {
      throw new InputException(
          images
              + " has "
              + (stills.classes().isPresent() ? "at least " : "")
              + (ids[ids.length - 1] + 1)
              + " images, but "
              + groups
              + " has "
              + count
              + " rows. Give one group for each image.");
    }
    int[] rows =
        table
            .filter(unused -> !Files.isDirectory(images.file()))
            .map(found -> rowsByImage(found, groups))
            .orElseGet(() -> Rows.all(count));
    Map<String, Integer> first = new HashMap<>();
    return IntStream.range(0, ids.length)
        .map(image -> first.computeIfAbsent(names.get(rows[ids[image]]), unused -> image))
        .toArray();
  }

  private static InputException noColumn(Source groups) {
    return new InputException(
        groups + " has no column named group. Rename it, or write " + groups + ":COLUMN.");
  }

  /** A column of the images' numbers, from 0 or from 1, puts the rows in their order. */
  private static int[] rowsByImage(TextTable table, Source groups) {
    OptionalInt column = table.column("image", "index");
    int[] rows = Rows.all(table.rowCount());
    if (column.isEmpty()
        || !Arrays.stream(rows)
            .allMatch(row -> table.text(row, column.getAsInt()).matches("\\d+([.,]0*)?"))) {
      return rows;
    }
    double[] numbers =
        Arrays.stream(rows).mapToDouble(row -> table.number(row, column.getAsInt())).toArray();
    int[] sorted = Rows.sortedBy(numbers);
    double least = numbers[sorted[0]];
    if (least > 1 || Arrays.stream(rows).anyMatch(k -> numbers[sorted[k]] != least + k)) {
      throw new InputException(
          groups
              + " does not number each image once, from 0 or from 1. Correct its column '"
              + table.header().get(column.getAsInt())
              + "'.");
    }
    return sorted;
  }
}
