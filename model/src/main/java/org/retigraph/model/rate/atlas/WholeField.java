package org.retigraph.model.rate.atlas;

import java.util.Arrays;
import java.util.Optional;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.FloatLoops;

/**
 * A cell's filter, or its triggered average, over all the screen that the model reads.
 *
 * @param screen every input at every lag bin
 * @param matrix by place and step
 */
record WholeField(CellWindow screen, DMatrixRMaj matrix) {
  /** The squares each way that an atlas keeps: three standard deviations of a very large field. */
  private static final int KEPT = 25;

  /** The centre ends where its Gaussian has fallen to this: at 2.5 standard deviations. */
  private static final double EDGE = Math.exp(-2.5 * 2.5 / 2);

  /** A place is drawn if it has this share of the strongest one's weight. */
  private static final double STRONG = 0.12;

  /** From values by lag bin and input, times a factor. */
  static WholeField of(CellWindow screen, float[][] values, double factor) {
    int inputs = values[0].length;
    float[] pairs = new float[values.length * inputs];
    for (int bin = 0; bin < values.length; bin++) {
      System.arraycopy(values[bin], 0, pairs, bin * inputs, inputs);
    }
    FloatLoops.scale(pairs, (float) factor);
    return new WholeField(screen, screen.matrix(pairs));
  }

  DMatrixRMaj on(Patch patch) {
    return screen.patch().crop(matrix, patch);
  }

  /** A patch grown to hold all of its strong places. */
  Patch holdingCentre(Patch patch) {
    double[] map = CellWindow.map(matrix, CellWindow.leadingCourse(matrix));
    double least = STRONG * SpaceTimeImage.largestSize(map);
    Patch grown = patch;
    for (int place = 0; place < map.length; place++) {
      if (Math.abs(map[place]) > least) {
        ShownPatterns.Square square = ShownPatterns.Square.of(place, screen.patch());
        grown = grown.holding(square.row(), square.column());
      }
    }
    return grown;
  }

  /** Whether it has weights on places that a window lacks. */
  boolean reachesBeyond(CellWindow window) {
    double[] powers = Dense.squaredLengths(matrix);
    Arrays.stream(window.places())
        .forEach(place -> powers[window.patch().placeIn(screen.patch(), place)] = 0);
    return Arrays.stream(powers).anyMatch(power -> power > 0);
  }

  /** As in {@link CellField}, for the map that goes with the centre's time course. */
  Optional<Double> surroundIndex(Centre centre, double[] course) {
    double[] map = CellWindow.map(matrix, course);
    Patch patch = screen.patch();
    double[] sums = new double[2];
    int outside = 0;
    for (int place = 0; place < map.length; place++) {
      int part =
          centre.height(patch.row(place, screen.display()), patch.column(place, screen.display()))
                  < EDGE
              ? 1
              : 0;
      sums[part] += map[place];
      outside += part;
    }
    return sums[0] > 0 && outside > 0 ? Optional.of(-sums[1] / sums[0]) : Optional.empty();
  }

  /** Its part around a point of the movie, with each lag bin's weight spread over its frames. */
  FullFilter kept(double row, double column) {
    Display display = screen.display();
    Patch patch = screen.patch().around(row, column, KEPT);
    DMatrixRMaj values = on(patch);
    for (int at = 0; at < values.data.length; at++) {
      values.data[at] /= Math.sqrt(display.binWidth(at % display.bins()));
    }
    return FullFilter.of(patch, values);
  }
}
