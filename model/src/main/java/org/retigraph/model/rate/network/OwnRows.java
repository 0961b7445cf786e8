package org.retigraph.model.rate.network;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.State;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.rate.input.Batch;
import org.retigraph.model.rate.input.LagBins;
import org.retigraph.model.rate.input.Window;

/**
 * The core that joins one cell's own filters to the coordinates that a shared core gives it:
 *
 * <pre>z = bias + gain * (scale * shared + B own)</pre>
 *
 * <p>The first own filter is linear. Each further one gives sqrt(1 + x^2) - 1, and so answers
 * either sign alike. The gain is the product of the recent energies, each to the power of minus its
 * exponent, and is 1 for a cell that does not adapt.
 *
 * <p>It has no lags of its own. Its inputs are the shared coordinates less their values at rest,
 * then the logarithms of the energies, then the features that the own filters weigh.
 */
public final class OwnRows implements Core {
  /** In a row of the readout: the scale, the bias, and then the weight of each own filter. */
  public static final int SCALE = 0;

  public static final int BIAS = 1;
  public static final int FIRST_FILTER = 2;

  private final int[][] features;
  private final Parameter filters;
  private final Parameter readout;
  private final Parameter exponents;
  private final int rank;

  /** By input and frame, and the parts of that. */
  private final float[][] inputs;

  private final float[][] logEnergies;
  private final float[][][] weighed;

  /**
   * By filter and frame: before the nonlinearity, after it, and the loss's derivatives by the
   * first.
   */
  private final float[][] sums;

  private final float[][] outputs;
  private final float[][] sumSlopes;

  /** By row of B and frame: what the gain multiplies. */
  private final float[][] drives;

  private final float[][][] coordinates;
  private final float[] gains = new float[Batch.SIZE];
  private final float[] logGainSlopes = new float[Batch.SIZE];

  /**
   * Takes ownership of the arrays.
   *
   * @param features by filter, those that it weighs, counted from the first feature
   * @param filters by filter, the weight of each of those
   * @param readout by row of B
   * @param exponents by energy; none for a cell that does not adapt
   */
  public OwnRows(int[][] features, float[][] filters, float[][] readout, float[] exponents) {
    this.features = features;
    this.filters = new Parameter("own_filters", filters);
    this.readout = new Parameter("own_readout", readout);
    this.exponents = new Parameter("own_exponents", new float[][] {exponents});
    rank = readout.length;
    int first = rank + exponents.length;
    int count = Arrays.stream(features).flatMapToInt(Arrays::stream).max().orElse(-1) + 1;
    inputs = new float[first + count][Batch.SIZE];
    logEnergies = Arrays.copyOfRange(inputs, rank, first);
    weighed = new float[features.length][][];
    Arrays.setAll(
        weighed,
        k -> Arrays.stream(features[k]).mapToObj(f -> inputs[first + f]).toArray(float[][]::new));
    sums = new float[features.length][Batch.SIZE];
    outputs = new float[features.length][Batch.SIZE];
    sumSlopes = new float[features.length][Batch.SIZE];
    drives = new float[rank][Batch.SIZE];
    coordinates = new float[1][rank][Batch.SIZE];
    Arrays.fill(gains, 1);
  }

  /** For features that are the filters' sums already. */
  public static OwnRows ofSums(float[][] readout, float[] exponents) {
    int count = readout[0].length - FIRST_FILTER;
    return new OwnRows(
        IntStream.range(0, count).mapToObj(k -> new int[] {k}).toArray(int[][]::new),
        IntStream.range(0, count).mapToObj(k -> new float[] {1}).toArray(float[][]::new),
        readout,
        exponents);
  }

  /** The readout that gives a shared core's coordinates back as they were, beside idle filters. */
  public static float[][] unchanging(float[] rest, int filters) {
    float[][] readout = new float[rest.length][FIRST_FILTER + filters];
    for (int r = 0; r < rest.length; r++) {
      readout[r][SCALE] = 1;
      readout[r][BIAS] = rest[r];
    }
    return readout;
  }

  /** What a filter after the first gives for a sum. */
  public static float eitherSign(float sum) {
    return (float) Math.sqrt(1 + sum * sum) - 1;
  }

  public Parameter filters() {
    return filters;
  }

  public Parameter readout() {
    return readout;
  }

  public Parameter exponents() {
    return exponents;
  }

  @Override
  public float[][][] forward(float[][] series, Batch batch) {
    for (int input = 0; input < inputs.length; input++) {
      batch.gather(series[input], 0, inputs[input]);
    }
    for (int k = 0; k < sums.length; k++) {
      FloatLoops.combine(k == 0 ? outputs[k] : sums[k], 0, weighed[k], filters.values()[k]);
      if (k > 0) {
        applyEitherSign(sums[k], outputs[k]);
      }
    }
    if (logEnergies.length > 0) {
      FloatLoops.combine(gains, 0, logEnergies, exponents.values()[0]);
      for (int t = 0; t < gains.length; t++) {
        gains[t] = (float) Math.exp(-gains[t]);
      }
    }
    for (int r = 0; r < rank; r++) {
      float[] row = readout.values()[r];
      FloatLoops.combine(drives[r], 0, outputs, Arrays.copyOfRange(row, FIRST_FILTER, row.length));
      FloatLoops.addScaled(drives[r], row[SCALE], inputs[r]);
      Arrays.fill(coordinates[0][r], row[BIAS]);
      FloatLoops.addProduct(coordinates[0][r], gains, drives[r]);
    }
    return coordinates;
  }

  private static void applyEitherSign(float[] sums, float[] outputs) {
    for (int t = 0; t < sums.length; t++) {
      outputs[t] = eitherSign(sums[t]);
    }
  }

  @Override
  public void backward(float[][] series, Batch batch, float[][][] slopes) {
    throughReadout(slopes[0]);
    for (int j = 0; j < logEnergies.length; j++) {
      exponents.gradient()[0][j] -= FloatLoops.dot(logGainSlopes, logEnergies[j]);
    }
    for (int k = 0; k < weighed.length; k++) {
      for (int i = 0; i < weighed[k].length; i++) {
        filters.gradient()[k][i] += FloatLoops.dot(sumSlopes[k], weighed[k][i]);
      }
    }
  }

  /** Replaces the derivatives by the coordinates with those by the drives, and finds the sums'. */
  private void throughReadout(float[][] slopes) {
    Arrays.fill(logGainSlopes, 0);
    for (int r = 0; r < rank; r++) {
      float[] gradient = readout.gradient()[r];
      gradient[BIAS] += FloatLoops.sum(slopes[r]);
      FloatLoops.multiply(slopes[r], gains);
      FloatLoops.addProduct(logGainSlopes, slopes[r], drives[r]);
      gradient[SCALE] += FloatLoops.dot(slopes[r], inputs[r]);
      for (int k = 0; k < outputs.length; k++) {
        gradient[FIRST_FILTER + k] += FloatLoops.dot(slopes[r], outputs[k]);
      }
    }
    float[] column = new float[rank];
    for (int k = 0; k < outputs.length; k++) {
      for (int r = 0; r < rank; r++) {
        column[r] = readout.values()[r][FIRST_FILTER + k];
      }
      FloatLoops.combine(sumSlopes[k], 0, slopes, column);
      if (k > 0) {
        throughEitherSign(sumSlopes[k], sums[k], outputs[k]);
      }
    }
  }

  private static void throughEitherSign(float[] slopes, float[] sums, float[] outputs) {
    for (int t = 0; t < slopes.length; t++) {
      slopes[t] *= sums[t] / (outputs[t] + 1);
    }
  }

  @Override
  public void backwardToWindow(float[][][] slopes, float[][] into) {
    throughReadout(slopes[0]);
    Arrays.stream(into).forEach(row -> Arrays.fill(row, 0));
    for (int r = 0; r < rank; r++) {
      FloatLoops.addScaled(into[r], readout.values()[r][SCALE], slopes[0][r]);
    }
    for (int j = 0; j < logEnergies.length; j++) {
      FloatLoops.addScaled(into[rank + j], -exponents.values()[0][j], logGainSlopes);
    }
    for (int k = 0; k < features.length; k++) {
      for (int i = 0; i < features[k].length; i++) {
        FloatLoops.addScaled(
            into[rank + logEnergies.length + features[k][i]], filters.values()[k][i], sumSlopes[k]);
      }
    }
  }

  @Override
  public Window window() {
    return Window.of(LagBins.upTo(0), inputs.length, Rows.all(inputs.length));
  }

  @Override
  public Core only(int cell) {
    return new OwnRows(features, filters.values(), readout.values(), exponents.values()[0]);
  }

  @Override
  public int cells() {
    return 1;
  }

  @Override
  public int rank() {
    return rank;
  }

  @Override
  public State addTo(State state) {
    return exponents.addTo(readout.addTo(filters.addTo(state)));
  }

  /** The Euclidean length of the exponents, which says how strongly the cell adapts. */
  public double exponentLength() {
    float[] own = exponents().values()[0];
    return Math.sqrt(FloatLoops.dot(own, own));
  }
}
