package org.retigraph.model.rate.input;

/**
 * The frames that a fit may learn from, with their spikes.
 *
 * @param positions in the sequence, ascending; inner validation's frames are not among them
 */
public record TrainingFrames(
    FrameSequence sequence, LagBins lags, Responses responses, int[] positions) {
  public int cells() {
    return responses.cells();
  }

  public double meanRate(int cell) {
    return responses.meanRate(cell, positions);
  }

  public double spikes(int cell) {
    return responses.spikes(cell, positions);
  }

  public float[] residuals(int cell) {
    return responses.residuals(cell, positions);
  }
}
