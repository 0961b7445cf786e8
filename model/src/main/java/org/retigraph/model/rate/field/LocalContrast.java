package org.retigraph.model.rate.field;

import java.util.function.IntFunction;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.rate.input.Lattice;
import org.retigraph.model.rate.input.TrainingFrames;

/**
 * For each input, the centred absolute value of the stimulus after smoothing over its neighbours
 * and two frames. A cell that answers light and dark alike has no triggered average of the
 * stimulus, but has one of this. Smoothing comes first, as every check of binary noise has the same
 * absolute value.
 */
record LocalContrast(float[][] series, Lattice lattice, TrainingFrames frames)
    implements IntFunction<float[]> {
  @Override
  public float[] apply(int input) {
    int channels = series.length / lattice.count();
    float[] contrast = new float[series[input].length];
    for (int n = 0; n < Lattice.AROUND; n++) {
      int place = lattice.neighbour(input / channels, n);
      if (place >= 0) {
        float weight = n == Lattice.CENTRE ? 1 : n % 2 == 1 ? 0.5f : 0.25f;
        FloatLoops.addScaled(contrast, weight, series[place * channels + input % channels]);
      }
    }
    float earlier = frames.lags().lookback() > 0 ? 0.5f : 0;
    for (int at = contrast.length - 1; at >= 0; at--) {
      contrast[at] = Math.abs(contrast[at] + earlier * contrast[Math.max(0, at - 1)]);
    }
    FloatLoops.add(contrast, -FloatLoops.sum(contrast) / contrast.length);
    return contrast;
  }
}
