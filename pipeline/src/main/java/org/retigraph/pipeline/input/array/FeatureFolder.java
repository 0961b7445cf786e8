package org.retigraph.pipeline.input.array;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.text.TextTable;

/** A folder of {@code fv_0.csv} to {@code fv_N.csv}, one value on each line, as (time, feature). */
final class FeatureFolder {
  private static final Pattern NAME = Pattern.compile("fv_\\d{1,9}\\.csv");

  private FeatureFolder() {}

  /** Empty if the folder holds no such files. */
  static Optional<NumericArray> open(Path folder) {
    List<Path> files = NumberedFiles.list(folder, NAME);
    if (files.isEmpty()) {
      return Optional.empty();
    }
    for (int frame = 0; frame < files.size(); frame++) {
      String name = NumberedFiles.name(files.get(frame));
      if (Integer.parseInt(name.replaceAll("\\D", "")) != frame) {
        throw new InputException(
            folder
                + " has "
                + name
                + " where fv_"
                + frame
                + ".csv should come. Give one file for each frame, numbered from 0 without gaps.");
      }
    }
    int features = TextTable.readLines(files.get(0)).length;
    return Optional.of(
        new StackArray(
            new int[] {files.size(), features},
            false,
            frame -> vector(files.get(frame), features),
            StackArray.Page.FEATURES,
            Optional.empty(),
            Optional.empty()));
  }

  private static double[] vector(Path file, int features) {
    double[] values = TextTable.readLines(file);
    if (values.length != features) {
      throw new InputException(
          file
              + " has "
              + values.length
              + " values, but fv_0.csv has "
              + features
              + ". Give every frame the same features.");
    }
    return values;
  }
}
