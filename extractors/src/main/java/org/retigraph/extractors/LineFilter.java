package org.retigraph.extractors;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** An immutable linear map between lines of samples, in which each output reads a short run. */
public final class LineFilter {
  /** Vector instructions do not pay for fewer outputs. */
  private static final int LEAST_CONVOLVED = 64;

  private final int inputs;
  private final int[] first;
  private final float[][] weights;

  /** The outputs round the middle that are a convolution: one kernel, moved a sample at a time. */
  private final int convolvedFrom;

  private final int convolvedTo;

  /** The weights of one output, on the inputs from {@code first} on. */
  private record Run(int first, double[] weights) {
    /** Weights on the inputs {@code first} to {@code last}, scaled to sum to 1. */
    static Run mean(int first, int last, IntToDoubleFunction weight) {
      double[] raw = IntStream.rangeClosed(first, last).mapToDouble(weight).toArray();
      double total = Arrays.stream(raw).sum();
      return new Run(first, Arrays.stream(raw).map(value -> value / total).toArray());
    }

    static Run within(double[] row) {
      int from = 0;
      int to = row.length;
      while (row[from] == 0) {
        from++;
      }
      while (row[to - 1] == 0) {
        to--;
      }
      return new Run(from, Arrays.copyOfRange(row, from, to));
    }
  }

  private LineFilter(int inputs, int outputs, IntFunction<Run> runOfOutput) {
    this.inputs = inputs;
    first = new int[outputs];
    weights = new float[outputs][];
    for (int output = 0; output < outputs; output++) {
      Run run = runOfOutput.apply(output);
      first[output] = run.first();
      weights[output] = new float[run.weights().length];
      for (int k = 0; k < run.weights().length; k++) {
        weights[output][k] = (float) run.weights()[k];
      }
    }
    int from = outputs / 2;
    int to = from;
    while (from > 0 && continuesKernel(from)) {
      from--;
    }
    while (to + 1 < outputs && continuesKernel(to + 1)) {
      to++;
    }
    convolvedFrom = from;
    convolvedTo = to - from < LEAST_CONVOLVED ? from : to + 1;
  }

  private boolean continuesKernel(int output) {
    return first[output] == first[output - 1] + 1
        && Arrays.equals(weights[output], weights[output - 1]);
  }

  /** From the full rows of its matrix, each of which must have a weight that is not zero. */
  public static LineFilter ofRows(int inputs, int outputs, IntFunction<double[]> fullRow) {
    return new LineFilter(inputs, outputs, output -> Run.within(fullRow.apply(output)));
  }

  /**
   * Each output is the mean of the inputs that it covers, parts of pixels included. Together they
   * cover {@code length} inputs from {@code start} on, of which some may lie beyond the line.
   */
  public static LineFilter areaMean(int inputs, int start, int length, int outputs) {
    return new LineFilter(
        inputs,
        outputs,
        output -> {
          // Positions are in units of 1 / outputs pixels, which keeps them whole.
          long first = (long) start * outputs + (long) output * length;
          long from = Math.max(0, first);
          long to = Math.min((long) inputs * outputs, first + length);
          return Run.mean(
              (int) (from / outputs),
              (int) ((to - 1) / outputs),
              j ->
                  (double) (Math.min(to, (j + 1L) * outputs) - Math.max(from, (long) j * outputs)));
        });
  }

  /** A Gaussian blur. Weights sum to 1 at the borders too, so that they make no false edge. */
  static LineFilter gaussian(int length, double sigma) {
    int reach = (int) Math.min(length, Math.ceil(3 * sigma));
    return new LineFilter(
        length,
        length,
        centre ->
            Run.mean(
                Math.max(0, centre - reach),
                Math.min(length - 1, centre + reach),
                j -> Math.exp(-0.5 * Math.pow((j - centre) / sigma, 2))));
  }

  /**
   * Bilinear resizing as Pillow does it, where the triangle widens when shrinking so that no input
   * is skipped. Of the {@code resized} samples, only {@code kept} from {@code offset} on are made.
   */
  public static LineFilter resize(int inputs, int resized, int offset, int kept) {
    double step = (double) inputs / resized;
    double reach = Math.max(1, step);
    return ofRows(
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

  int inputs() {
    return inputs;
  }

  public int outputs() {
    return first.length;
  }

  /** The map that applies this one and then {@code next}. */
  public LineFilter then(LineFilter next) {
    return ofRows(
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
    Scanlines.weightedSum(weights[output], rows, first[output], result);
  }

  /** The same for lines that are the columns of an image, which is held row by row in one array. */
  void combine(int output, float[] image, float[][] fourRows, float[] result) {
    Scanlines.weightedSum(weights[output], image, first[output], fourRows, result);
  }

  /** All outputs for one line. */
  public void apply(float[] line, float[] result) {
    applyEach(line, 0, convolvedFrom, result);
    if (convolvedFrom < convolvedTo) {
      convolve(line, result);
    }
    applyEach(line, convolvedTo, first.length, result);
  }

  /** Adds tap after tap from a shifted copy, which vectorises and rounds as the plain sum does. */
  private void convolve(float[] line, float[] result) {
    float[] taps = weights[convolvedFrom];
    float[] shifted = new float[convolvedTo];
    Arrays.fill(result, convolvedFrom, convolvedTo, 0);
    for (int k = 0; k < taps.length; k++) {
      System.arraycopy(
          line, first[convolvedFrom] + k, shifted, convolvedFrom, convolvedTo - convolvedFrom);
      float tap = taps[k];
      for (int i = convolvedFrom; i < shifted.length; i++) {
        result[i] += tap * shifted[i];
      }
    }
  }

  private void applyEach(float[] line, int firstOutput, int end, float[] result) {
    for (int output = firstOutput; output < end; output++) {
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
