package org.retigraph.extractors.common;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;

/** An immutable matrix that keeps only the run of each row in which its weights are not zero. */
public final class BandMatrix {
  private final int inputs;
  private final int[] first;
  private final float[][] weights;

  /** Builds the matrix from its full rows, each of which must have a weight that is not zero. */
  public BandMatrix(int inputs, int outputs, IntFunction<double[]> fullRow) {
    this.inputs = inputs;
    first = new int[outputs];
    weights = new float[outputs][];
    for (int output = 0; output < outputs; output++) {
      double[] row = fullRow.apply(output);
      int from = 0;
      int to = inputs;
      while (row[from] == 0) {
        from++;
      }
      while (row[to - 1] == 0) {
        to--;
      }
      first[output] = from;
      weights[output] = new float[to - from];
      for (int input = from; input < to; input++) {
        weights[output][input - from] = (float) row[input];
      }
    }
  }

  /**
   * Bilinear resizing as Pillow does it, where the triangle widens when shrinking so that no input
   * is skipped. Of the {@code resized} samples, only {@code kept} from {@code offset} on are made.
   */
  public static BandMatrix resize(int inputs, int resized, int offset, int kept) {
    double step = (double) inputs / resized;
    double reach = Math.max(1, step);
    return new BandMatrix(
        inputs,
        kept,
        output -> {
          double centre = (offset + output + 0.5) * step - 0.5;
          double[] row = new double[inputs];
          Arrays.setAll(row, input -> Math.max(0, 1 - Math.abs(input - centre) / reach));
          double total = Arrays.stream(row).sum();
          return Arrays.stream(row).map(weight -> weight / total).toArray();
        });
  }

  public int outputs() {
    return first.length;
  }

  /** The map that applies this matrix and then {@code next}. */
  public BandMatrix then(BandMatrix next) {
    return new BandMatrix(
        inputs,
        next.outputs(),
        output -> {
          double[] row = new double[inputs];
          for (int j = 0; j < next.weights[output].length; j++) {
            int middle = next.first[output] + j;
            for (int k = 0; k < weights[middle].length; k++) {
              row[first[middle] + k] += (double) next.weights[output][j] * weights[middle][k];
            }
          }
          return row;
        });
  }

  /** One output for a line whose samples are fetched as they are needed. */
  public double at(int output, IntToDoubleFunction line) {
    double sum = 0;
    for (int k = 0; k < weights[output].length; k++) {
      sum += weights[output][k] * line.applyAsDouble(first[output] + k);
    }
    return sum;
  }

  /** One output for many lines at once: sample i of line j is {@code rows[i][j]}. */
  public void combine(int output, float[][] rows, float[] result) {
    Rows.weightedSum(weights[output], rows, first[output], result);
  }

  /** All outputs for one line. */
  public void apply(float[] line, float[] result) {
    for (int output = 0; output < first.length; output++) {
      float[] taps = weights[output];
      int from = first[output];
      float sum = 0;
      for (int k = 0; k < taps.length; k++) {
        sum += taps[k] * line[from + k];
      }
      result[output] = sum;
    }
  }
}
