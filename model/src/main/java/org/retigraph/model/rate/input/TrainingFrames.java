package org.retigraph.model.rate.input;

import java.util.Arrays;
import org.retigraph.model.data.Rows;

/**
 * The frames that a fit may learn from, with their spikes.
 *
 * @param positions in the sequence, ascending; inner validation's frames are not among them
 */
public record TrainingFrames(
    FrameSequence sequence, LagBins lags, Responses responses, int[] positions) {
  private static final int SAMPLE = 256;

  public int cells() {
    return responses.counts().length;
  }

  /** Spikes in a frame of one trial. */
  public double meanRate(int cell) {
    return spikes(cell) / Math.max(1, responses.trials(cell, positions));
  }

  public double spikes(int cell) {
    return responses.spikes(cell, positions);
  }

  /** The counts less what the mean rate would give, at the positions; 0 elsewhere. */
  public float[] residuals(int cell) {
    float mean = (float) meanRate(cell);
    float[] counts = responses.counts()[cell];
    float[] trials = responses.trials()[cell];
    float[] residuals = new float[counts.length];
    for (int at : positions) {
      residuals[at] = counts[at] - mean * trials[at];
    }
    return residuals;
  }

  /**
   * About the median of some residuals at the positions. A cell is silent in most frames, and those
   * all have this residual, so a sum over its residuals need visit only the others one by one.
   */
  public float usual(float[] residuals) {
    double[] sample =
        Arrays.stream(Rows.thinned(positions, SAMPLE)).mapToDouble(at -> residuals[at]).toArray();
    Arrays.sort(sample);
    return sample.length == 0 ? 0 : (float) sample[sample.length / 2];
  }
}
