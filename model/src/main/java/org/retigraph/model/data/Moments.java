package org.retigraph.model.data;

import java.util.Arrays;

/** Each column's mean and population standard deviation. A constant column's is exactly 0. */
public record Moments(double[] mean, double[] deviation) {
  public static Moments of(Vectors vectors) {
    int width = vectors.width();
    // Sums are taken from the first row, so that a large offset costs no precision.
    double[] origin = vectors.read(new int[] {0}).data;
    double[] sum = new double[width];
    double[] squares = new double[width];
    vectors.forEachBlock(
        (block, first) -> {
          for (int i = 0; i < block.numRows; i++) {
            for (int c = 0; c < width; c++) {
              double value = block.data[i * width + c] - origin[c];
              sum[c] += value;
              squares[c] += value * value;
            }
          }
        });
    double[] mean = new double[width];
    double[] deviation = new double[width];
    for (int c = 0; c < width; c++) {
      double shift = sum[c] / vectors.count();
      mean[c] = origin[c] + shift;
      deviation[c] = Math.sqrt(Math.max(0, squares[c] / vectors.count() - shift * shift));
    }
    return new Moments(mean, deviation);
  }

  /** The mean squared distance of a vector from the mean. */
  public double totalVariance() {
    return Arrays.stream(deviation).map(value -> value * value).sum();
  }

  /** A view of vectors with {@code origin} taken from each. */
  public static Vectors centred(Vectors vectors, double[] origin) {
    return vectors.rescaled(origin, Vectors.ones(origin.length));
  }
}
