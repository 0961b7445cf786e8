package org.retigraph.model.rate.atlas;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.FloatLoops;

/**
 * The pairs of an input and a lag bin that one cell reads, laid out in space and time. A map runs
 * over the patch's places, and a course over steps: by plane, and then lag bin.
 *
 * @param places of each pair, like {@code steps}
 */
record CellWindow(Display display, Patch patch, int[] places, int[] steps) {
  /** A Gaussian with more of its volume beyond the window is over a fifth too narrow. */
  private static final double MOST_BEYOND = 0.15;

  int stepCount() {
    return display.planes().size() * display.bins();
  }

  /** The same pairs on a patch that holds this one. */
  CellWindow on(Patch larger) {
    return new CellWindow(
        display, larger, Arrays.stream(places).map(p -> patch.placeIn(larger, p)).toArray(), steps);
  }

  /** Values of the pairs as a matrix, by place and step. */
  DMatrixRMaj matrix(float[] values) {
    DMatrixRMaj matrix = new DMatrixRMaj(patch.places(), stepCount());
    for (int pair = 0; pair < values.length; pair++) {
      matrix.add(places[pair], steps[pair], values[pair]);
    }
    return matrix;
  }

  /** The product of a map and a course, for each pair. */
  float[] pairs(double[] map, double[] course) {
    float[] values = new float[places.length];
    for (int pair = 0; pair < values.length; pair++) {
      values[pair] = (float) (map[places[pair]] * course[steps[pair]]);
    }
    return values;
  }

  /** Projects values, by pair and frame, on a course. The result is by place and frame. */
  float[][] project(float[][] values, double[] course) {
    float[][] projected = new float[patch.places()][values[0].length];
    for (int pair = 0; pair < values.length; pair++) {
      FloatLoops.addScaled(projected[places[pair]], (float) course[steps[pair]], values[pair]);
    }
    return projected;
  }

  static double[] map(DMatrixRMaj matrix, double[] course) {
    return CommonOps_DDRM.mult(matrix, DMatrixRMaj.wrap(course.length, 1, course), null).data;
  }

  static double[] course(DMatrixRMaj matrix, double[] map) {
    return CommonOps_DDRM.mult(DMatrixRMaj.wrap(1, map.length, map), matrix, null).data;
  }

  /** The unit course that, with some map, comes nearest to a matrix. */
  static double[] leadingCourse(DMatrixRMaj matrix) {
    return Dense.row(Blas.largest(Blas.gram(matrix, true), 1).vectors(), 0);
  }

  /** Some lag bins of one plane of a matrix, each as a map for one frame. */
  List<double[]> frames(DMatrixRMaj matrix, int plane, int[] bins) {
    return Arrays.stream(bins)
        .mapToObj(
            bin -> {
              double[] course = new double[stepCount()];
              course[plane * display.bins() + bin] = 1 / Math.sqrt(display.binWidth(bin));
              return map(matrix, course);
            })
        .toList();
  }

  /** What a sketch shows of a matrix: under bars some lag bins, and otherwise one map of it. */
  List<double[]> images(DMatrixRMaj matrix, double[] map, int plane, int[] bins) {
    return switch (display.dimensions()) {
      case 0 -> List.of();
      case 1 -> frames(matrix, plane, bins);
      default -> List.of(map);
    };
  }

  /** The lag bins of those images: under bars, up to a little after a course has died away. */
  int[] imageBins(float[] course) {
    return Rows.all(
        display.dimensions() == 1 ? Math.min(course.length, TimeCourse.lastStrong(course) + 4) : 0);
  }

  /** A sketch in which {@code most} is the largest level of the images. */
  SpaceTimeImage sketch(List<double[]> images, int[] bins, double most, double[] course) {
    return new SpaceTimeImage(
        patch,
        images.stream().map(image -> SpaceTimeImage.levels(image, most)).toList(),
        bins,
        display.perFrame(course));
  }

  static double largestSize(List<double[]> images) {
    return images.stream().mapToDouble(SpaceTimeImage::largestSize).max().orElse(0);
  }

  /** Whether much of a centre lies on places of the screen that the window does not see. */
  boolean cutsOff(Centre centre, ShownPatterns patterns) {
    Set<ShownPatterns.Square> seen = patterns.seenBy(this);
    Patch around = patch.widened(3 * centre.sigmaMajor(), display);
    double all = 0;
    double beyond = 0;
    for (int place = 0; place < around.places(); place++) {
      double height = centre.height(around.row(place, display), around.column(place, display));
      all += height;
      beyond += seen.contains(ShownPatterns.Square.of(place, around)) ? 0 : height;
    }
    return beyond > MOST_BEYOND * all;
  }
}
