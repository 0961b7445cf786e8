package org.retigraph.model.rate.network;

import java.util.Arrays;
import java.util.List;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.State;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.rate.input.Binning;
import org.retigraph.model.rate.input.Past;
import org.retigraph.model.rate.input.Window;

/** The layers that a {@link DenseCore}'s cells share, for one frame at a time. Immutable. */
public final class HiddenUnits {

  private final Window window;
  private final int lookback;
  private final List<DenseCore.Layer> layers;

  /** Reads the layers of a state that {@link #areIn holds some}. */
  public HiddenUnits(State state) {
    window = Window.restore(state, Binning.restore(state).inputs());
    int lastBin = Arrays.stream(window.bins()).max().orElse(0);
    lookback = Math.max(Past.restore(state).least(), window.lags().edges()[lastBin + 1] - 1);
    layers = DenseCore.Layer.restoreHidden(state, window.size());
  }

  public static boolean areIn(State state) {
    return state.matrices().containsKey("hidden_0_weights");
  }

  /** The units of the last layer. */
  public int count() {
    return layers.get(layers.size() - 1).outputs();
  }

  public int lookback() {
    return lookback;
  }

  /** The lag that a unit depends on most, by the products of the weights that lead to it. */
  public int peakLag(int unit) {
    float[] reach = new float[count()];
    reach[unit] = 1;
    for (int i = layers.size() - 1; i >= 0; i--) {
      float[][] weights = layers.get(i).weights().values();
      float[] below = new float[weights[0].length];
      FloatLoops.combine(below, 0, weights, reach);
      reach = below;
    }
    double[] byBin = new double[window.lags().count()];
    for (int pair = 0; pair < reach.length; pair++) {
      byBin[window.bins()[pair]] += reach[pair] * reach[pair];
    }
    return window.lags().edges()[Rows.largest(byBin, 1)[0]];
  }

  /** The last layer's outputs, from the inputs by lag. */
  public float[] apply(List<float[]> inputs) {
    int[] edges = window.lags().edges();
    float[] activity = new float[window.size()];
    for (int pair = 0; pair < activity.length; pair++) {
      int bin = window.bins()[pair];
      for (int lag = edges[bin]; lag < edges[bin + 1]; lag++) {
        activity[pair] += inputs.get(lag)[window.inputs()[pair]];
      }
      activity[pair] /= (float) Math.sqrt(edges[bin + 1] - edges[bin]);
    }
    for (DenseCore.Layer layer : layers) {
      float[] outputs = layer.biases().values()[0].clone();
      for (int unit = 0; unit < outputs.length; unit++) {
        outputs[unit] += FloatLoops.dot(layer.weights().values()[unit], activity);
      }
      Rectifier.apply(outputs, Rectifier.value(0));
      activity = outputs;
    }
    return activity;
  }
}
