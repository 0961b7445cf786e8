package org.retigraph.model.rate.input;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Floats;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.State;

/**
 * Turns features into a model's inputs. An input is the sum of some features, less its mean and
 * times its scale, and is clipped at 50 either side of 0.
 *
 * @param inputOf the input that each feature is added to, or -1 if it is not used
 */
public record Binning(int[] inputOf, double[] means, double[] scales) {
  /** Frames that are enough to measure a mean and a spread. */
  private static final int SAMPLE = 4096;

  /** In standard deviations; it keeps a wild value from overflowing single precision. */
  private static final double CLIP = 50;

  /**
   * Measures the inputs on the rows of a sequence.
   *
   * @param channels inputs whose numbers are equal modulo this share a scale, as they share filters
   */
  public static Binning standardising(FrameSequence sequence, int[] inputOf, int channels) {
    int count = Arrays.stream(inputOf).max().orElseThrow() + 1;
    Binning binning = new Binning(inputOf, new double[count], new double[count]);
    int[] sample = Rows.thinned(sequence.positions(), SAMPLE);
    double[] squares = new double[channels];
    double[] sums = new double[count];
    sequence.read(
        sample,
        (block, first) -> {
          for (int row = 0; row < block.numRows; row++) {
            binning.sum(block, row, sums);
            // Welford's update, which is exact for features that are far from 0.
            for (int input = 0; input < count; input++) {
              double step = sums[input] - binning.means[input];
              binning.means[input] += step / (first + row + 1);
              squares[input % channels] += step * (sums[input] - binning.means[input]);
            }
          }
        });
    for (int input = 0; input < count; input++) {
      double variance = squares[input % channels] * channels / count / sample.length;
      binning.scales[input] = variance > 0 ? 1 / Math.sqrt(variance) : 0;
    }
    return binning;
  }

  public int inputs() {
    return means.length;
  }

  /** The inputs along a sequence, by input and then position. */
  public float[][] read(FrameSequence sequence) {
    float[][] series = new float[inputs()][sequence.length()];
    double[] sums = new double[inputs()];
    sequence.read(
        Rows.all(sequence.length()),
        (block, first) -> {
          for (int row = 0; row < block.numRows; row++) {
            sum(block, row, sums);
            for (int input = 0; input < sums.length; input++) {
              series[input][first + row] = standardised(sums[input], input);
            }
          }
        });
    return series;
  }

  /** The inputs of one frame. */
  public float[] read(float[] features) {
    double[] sums = new double[inputs()];
    sum(Floats.matrix(new float[][] {features}), 0, sums);
    float[] inputs = new float[sums.length];
    for (int input = 0; input < sums.length; input++) {
      inputs[input] = standardised(sums[input], input);
    }
    return inputs;
  }

  private float standardised(double sum, int input) {
    return (float) Math.max(-CLIP, Math.min(CLIP, (sum - means[input]) * scales[input]));
  }

  private void sum(DMatrixRMaj block, int row, double[] sums) {
    Arrays.fill(sums, 0);
    int first = row * block.numCols;
    for (int feature = 0; feature < inputOf.length; feature++) {
      if (inputOf[feature] >= 0) {
        sums[inputOf[feature]] += block.data[first + feature];
      }
    }
  }

  public State addTo(State state) {
    return state
        .with("feature_inputs", inputOf)
        .with("input_means", means)
        .with("input_scales", scales);
  }

  public static Binning restore(State state) {
    double[] means = state.vector("input_means");
    return new Binning(
        state.indices("feature_inputs", -1, means.length),
        means,
        state.vector("input_scales", means.length));
  }
}
