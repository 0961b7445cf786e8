package org.retigraph.extractors.soenet;

import java.util.Arrays;
import java.util.stream.Stream;
import org.retigraph.extractors.Feature;

/** Two local layers in doubles, with whole kernels that are neither separated nor steered. */
final class PlainLocalEnergies {
  private PlainLocalEnergies() {}

  /** The newest maps of nine frames, as (layer and path, row, column). */
  static double[][][] maps(double[][][] movie) {
    double[][][][] hidden = new double[20][5][][];
    for (int t = 0; t < 5; t++) {
      double[][][] energies = energies(new double[][][][] {movie}, t + 2);
      for (int path = 0; path < 20; path++) {
        hidden[path][t] = blurred(energies[path]);
      }
    }
    return Stream.of(energies(new double[][][][] {movie}, 6), energies(hidden, 2))
        .flatMap(Arrays::stream)
        .toArray(double[][][]::new);
  }

  /** From (channel, frame, row, column) to (path, row, column), summed over the channels. */
  private static double[][][] energies(double[][][][] channels, int t) {
    int height = channels[0][0].length;
    int width = channels[0][0][0].length;
    double[][][] energies = new double[20][height][width];
    for (int direction = 0; direction < 10; direction++) {
      double[][] kernel = kernel(OrientedFilters.direction(direction, 1));
      for (double[][][] volume : channels) {
        for (int i = 0; i < height * width; i++) {
          double response = 0;
          for (int k = -2; k <= 2; k++) {
            response += convolved(volume[t - k], kernel[k + 2], i / width, i % width);
          }
          energies[response > 0 ? direction : direction + 10][i / width][i % width] +=
              response * response;
        }
      }
    }
    for (int i = 0; i < height * width; i++) {
      double total = 50;
      for (double[][] path : energies) {
        total += path[i / width][i % width];
      }
      for (double[][] path : energies) {
        path[i / width][i % width] /= total;
      }
    }
    return energies;
  }

  /** The third derivative of exp(-|u|^2) along a direction, as (frame, row and column). */
  private static double[][] kernel(Feature.Direction axis) {
    double[][] kernel = new double[5][13 * 13];
    for (int t = -2; t <= 2; t++) {
      for (int i = 0; i < 13 * 13; i++) {
        double x = (i % 13 - 6) / 2.0;
        double y = (Math.floorDiv(i, 13) - 6) / 2.0;
        double along = axis.x() * x + axis.y() * y + axis.t() * t;
        kernel[t + 2][i] =
            0.184
                * Math.pow(3, 1.5)
                * (12 * along - 8 * Math.pow(along, 3))
                * Math.exp(-x * x - y * y - t * t);
      }
    }
    return kernel;
  }

  private static double[][] blurred(double[][] image) {
    double sigma = 1 / (Math.sqrt(3) * 0.7);
    double[] bell = new double[13 * 13];
    Arrays.setAll(
        bell,
        i ->
            Math.exp(-0.5 * Math.pow(Math.hypot(i % 13 - 6, Math.floorDiv(i, 13) - 6) / sigma, 2)));
    double total = Arrays.stream(bell).sum();
    double[][] result = new double[image.length][image[0].length];
    for (int y = 0; y < image.length; y++) {
      for (int x = 0; x < image[y].length; x++) {
        result[y][x] = convolved(image, bell, y, x) / total;
      }
    }
    return result;
  }

  /** One pixel of a convolution with 13 x 13 taps, with the borders repeated. */
  private static double convolved(double[][] image, double[] taps, int y, int x) {
    double sum = 0;
    for (int i = 0; i < taps.length; i++) {
      double[] row = image[Math.max(0, Math.min(image.length - 1, y + 6 - i / 13))];
      sum += taps[i] * row[Math.max(0, Math.min(row.length - 1, x + 6 - i % 13))];
    }
    return sum;
  }
}
