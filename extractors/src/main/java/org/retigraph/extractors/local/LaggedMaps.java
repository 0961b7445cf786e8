package org.retigraph.extractors.local;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.FeatureStream;
import org.retigraph.extractors.FeatureVector;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Layout;

/**
 * Vectors of maps on a grid, at several lags. They are ordered (lag, map, row, column), newest
 * first.
 *
 * @param count how many lags a vector holds
 * @param step frames from one lag to the next
 */
public record LaggedMaps(int count, int step) {
  /** Frames from the newest time to the oldest. */
  public int span() {
    return (count - 1) * step;
  }

  /** From what the maps show, given the frames by which they precede the newest ones. */
  public Layout layout(FrameSize frame, FrameSize grid, IntFunction<List<Feature>> maps) {
    List<Feature> features = new ArrayList<>();
    for (int back = 0; back <= span(); back += step) {
      for (Feature map : maps.apply(back)) {
        for (int cell = 0; cell < grid.pixels(); cell++) {
          features.add(map.at(frame, grid, cell / grid.width(), cell % grid.width()));
        }
      }
    }
    return new Layout(features);
  }

  /**
   * A stream that measures each frame once.
   *
   * @param measure takes the frames in turn and gives new maps, or none while it lacks earlier
   *     frames
   */
  public FeatureStream stream(Function<Frame, float[]> measure) {
    return FeatureStream.sliding(span() + 1, measure, this::newestFirst);
  }

  private FeatureVector newestFirst(List<float[]> times) {
    int length = times.get(0).length;
    float[] values = new float[count * length];
    for (int lag = 0; lag < count; lag++) {
      System.arraycopy(times.get(span() - lag * step), 0, values, lag * length, length);
    }
    return FeatureVector.of(values);
  }
}
