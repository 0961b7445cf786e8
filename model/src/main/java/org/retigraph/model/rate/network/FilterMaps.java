package org.retigraph.model.rate.network;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.State;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.rate.input.Binning;
import org.retigraph.model.rate.input.LagBins;
import org.retigraph.model.rate.input.Lattice;

/**
 * A fitted model's {@link SharedFilters} for one frame at a time, on any rectangle of places.
 * Immutable.
 */
public final class FilterMaps {
  private final int channels;
  private final int lookback;
  private final SharedFilters.Weights weights;

  /** By filter, and then by lag and channel. */
  private final float[][] courses;

  /** Reads the filters of a state that {@link #areIn holds some}. */
  public FilterMaps(State state) {
    LagBins lags = LagBins.restore(state);
    channels = Binning.restore(state).inputs() / Lattice.restore(state).count();
    lookback = lags.lookback();
    weights = SharedFilters.Weights.restore(state, channels * lags.count(), true);
    courses = new float[count()][(lookback + 1) * channels];
    int[] edges = lags.edges();
    for (int k = 0; k < count(); k++) {
      for (int j = 0; j < lags.count() * channels; j++) {
        int bin = j / channels;
        for (int lag = edges[bin]; lag < edges[bin + 1]; lag++) {
          courses[k][lag * channels + j % channels] =
              (float) (weights.courses()[k][j] / Math.sqrt(edges[bin + 1] - edges[bin]));
        }
      }
    }
  }

  /** Whether a model has rectified filters that it applies across a grid. */
  public static boolean areIn(State state) {
    return SubunitCore.isIn(state)
        && SharedFilters.isRectified(state)
        && state.matrices().containsKey("place_centres");
  }

  public int count() {
    return weights.courses().length;
  }

  public int channels() {
    return channels;
  }

  public int lookback() {
    return lookback;
  }

  /**
   * Where a filter's time course is strongest.
   *
   * @param sign +1 if the filter grows with that input, and -1 if it falls
   */
  public record Peak(int lag, int channel, int sign) {}

  public Peak peak(int filter) {
    float[] course = courses[filter];
    int at =
        Rows.largest(
            IntStream.range(0, course.length).mapToDouble(j -> Math.abs(course[j])).toArray(), 1)[
            0];
    return new Peak(
        at / channels,
        at % channels,
        (int) Math.signum(course[at] * FloatLoops.sum(weights.kernels()[filter])));
  }

  /**
   * One filter's output at each place.
   *
   * @param inputs by lag and channel, and then by place, row by row
   * @param width the places in a row
   */
  public float[] apply(int filter, float[][] inputs, int width) {
    float[] filtered = new float[inputs[0].length];
    FloatLoops.combine(filtered, 0, inputs, courses[filter]);
    int height = filtered.length / width;
    float offset = weights.offsets()[filter];
    float[] outputs = new float[filtered.length];
    Arrays.fill(outputs, offset);
    for (int n = 0; n < Lattice.AROUND; n++) {
      int down = n / 3 - 1;
      int right = n % 3 - 1;
      float weight = weights.kernels()[filter][n];
      for (int y = Math.max(0, -down); y < Math.min(height, height - down); y++) {
        for (int x = Math.max(0, -right); x < Math.min(width, width - right); x++) {
          outputs[y * width + x] += weight * filtered[(y + down) * width + x + right];
        }
      }
    }
    Rectifier.apply(outputs, Rectifier.value(offset));
    return outputs;
  }
}
