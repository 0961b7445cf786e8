package org.retigraph.extractors.image;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** A linear map from one line of samples to another, in which each output reads a short run. */
public final class LineFilter {
  private final int inputs;
  private final int[] first;
  private final float[][] weights;

  private LineFilter(int inputs, int outputs) {
    this.inputs = inputs;
    this.first = new int[outputs];
    this.weights = new float[outputs][];
  }

  /** Each output is the mean of the inputs that it covers, parts of pixels included. */
  public static LineFilter areaMean(int inputs, int outputs) {
    LineFilter filter = new LineFilter(inputs, outputs);
    for (int i = 0; i < outputs; i++) {
      // Positions are in units of 1 / outputs pixels, which keeps them whole.
      long from = (long) i * inputs;
      long to = from + inputs;
      filter.set(
          i,
          (int) (from / outputs),
          (int) ((to - 1) / outputs),
          j -> (double) (Math.min(to, (j + 1L) * outputs) - Math.max(from, (long) j * outputs)));
    }
    return filter;
  }

  /** A Gaussian blur. Weights sum to 1 at the borders too, so that they make no false edge. */
  public static LineFilter gaussian(int length, double sigma) {
    LineFilter filter = new LineFilter(length, length);
    int reach = (int) Math.min(length, Math.ceil(3 * sigma));
    for (int i = 0; i < length; i++) {
      int centre = i;
      filter.set(
          i,
          Math.max(0, i - reach),
          Math.min(length - 1, i + reach),
          j -> Math.exp(-0.5 * Math.pow((j - centre) / sigma, 2)));
    }
    return filter;
  }

  private void set(int output, int from, int last, IntToDoubleFunction weight) {
    double total = IntStream.rangeClosed(from, last).mapToDouble(weight).sum();
    first[output] = from;
    weights[output] = new float[last - from + 1];
    for (int j = from; j <= last; j++) {
      weights[output][j - from] = (float) (weight.applyAsDouble(j) / total);
    }
  }

  /** Filters every column of a row-major image into a new image. */
  float[] down(float[] image, int width) {
    float[] result = new float[first.length * width];
    for (int row = 0; row < first.length; row++) {
      for (int k = 0; k < weights[row].length; k++) {
        float weight = weights[row][k];
        int source = (first[row] + k) * width;
        for (int x = 0; x < width; x++) {
          result[row * width + x] += weight * image[source + x];
        }
      }
    }
    return result;
  }

  /** Filters every row of a row-major image into a new image. */
  float[] across(float[] image) {
    int height = image.length / inputs;
    float[] result = new float[height * first.length];
    for (int row = 0; row < height; row++) {
      for (int x = 0; x < first.length; x++) {
        float[] taps = weights[x];
        int source = row * inputs + first[x];
        float sum = 0;
        for (int k = 0; k < taps.length; k++) {
          sum += taps[k] * image[source + k];
        }
        result[row * first.length + x] = sum;
      }
    }
    return result;
  }

  int inputs() {
    return inputs;
  }
}
