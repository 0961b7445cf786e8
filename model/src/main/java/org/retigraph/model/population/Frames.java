package org.retigraph.model.population;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.DataException;
import org.retigraph.model.data.Vectors;

/** Checks a grey movie, given by frame, row and column, and reads it as a table of pixels. */
final class Frames {
  /** No brighter screen gives values this many training ranges outside that range. */
  private static final double MOST_RANGES = 10;

  private Frames() {}

  static DoubleSummaryStatistics brightness(float[][][] movie) {
    return Arrays.stream(movie)
        .flatMap(Arrays::stream)
        .flatMapToDouble(row -> IntStream.range(0, row.length).mapToDouble(x -> row[x]))
        .summaryStatistics();
  }

  static void checkScale(float[][][] movie, DoubleSummaryStatistics trained) {
    DoubleSummaryStatistics own = brightness(movie);
    double beyond = Math.max(own.getMax() - trained.getMax(), trained.getMin() - own.getMin());
    if (beyond > MOST_RANGES * (trained.getMax() - trained.getMin())) {
      throw new DataException(
          "The movie runs from %s to %s, but the training movie from %s to %s. Put both on one scale."
              .formatted(own.getMin(), own.getMax(), trained.getMin(), trained.getMax()));
    }
  }

  /** Refuses a movie unless its frames have this size and finite values. */
  static void check(float[][][] movie, int height, int width) {
    for (int frame = 0; frame < movie.length; frame++) {
      for (float[] row : movie[frame]) {
        checkSize(frame, movie[frame].length, row.length, height, width);
        for (float value : row) {
          if (!Float.isFinite(value)) {
            throw new DataException(
                "Frame " + frame + " holds " + value + ", but every pixel must be finite.");
          }
        }
      }
      checkSize(frame, movie[frame].length, width, height, width);
    }
  }

  private static void checkSize(int frame, int rows, int columns, int height, int width) {
    if (rows != height || columns != width) {
      throw new DataException(
          ("Expected frames of %d x %d pixels (rows x columns), but frame %d has %d x %d. Give the"
                  + " movie by frame, row and column.")
              .formatted(height, width, frame, rows, columns));
    }
  }

  /** A view with a row for each frame, which holds its pixels row by row. */
  static Vectors pixels(float[][][] movie) {
    int width = movie[0].length * movie[0][0].length;
    return Vectors.view(
        movie.length,
        width,
        frames -> {
          DMatrixRMaj block = new DMatrixRMaj(frames.length, width);
          int at = 0;
          for (int frame : frames) {
            for (float[] row : movie[frame]) {
              for (float value : row) {
                block.data[at++] = value;
              }
            }
          }
          return block;
        });
  }
}
