package org.retigraph.pipeline.stage.explain;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.FrameSize;

/**
 * The spike-triggered average of the stimulus itself. It owes nothing to the extractor or the
 * model, so its signs are those of brightness and its lags are the cell's.
 *
 * @param size of the movie's frames
 * @param grid the size to which they were shrunk
 * @param lags in frames before the spikes, ascending
 * @param values by plane, lag, row and column: the mean before a spike less the overall mean, in
 *     the stimulus's standard deviations
 * @param noise the root mean square that such values have by chance, where the movie varies most
 */
public record TriggeredAverage(
    FrameSize size, FrameSize grid, List<String> planes, int[] lags, float[] values, double noise) {

  /**
   * In units of the noise. The largest of 50,000 chance values passes it about once in 40 times.
   */
  private static final double CLEAR_ANYWHERE = 5;

  /** The same for the few dozen values at a place that was chosen beforehand. */
  private static final double CLEAR_AT_A_PLACE = 3.5;

  public TriggeredAverage {
    planes = List.copyOf(planes);
    if (values.length == 0 || values.length != (long) planes.size() * lags.length * grid.pixels()) {
      throw new IllegalArgumentException("the triggered average does not fill its size");
    }
  }

  /** As maps, with a layer for each colour plane. */
  public FieldMap map() {
    List<FieldMap.Layer> layers = new ArrayList<>();
    for (int plane = 0; plane < planes.size(); plane++) {
      List<double[]> byLag = new ArrayList<>();
      for (int lag = 0; lag < lags.length; lag++) {
        int first = (plane * lags.length + lag) * grid.pixels();
        byLag.add(
            IntStream.range(0, grid.pixels()).mapToDouble(at -> values[first + at]).toArray());
      }
      layers.add(
          new FieldMap.Layer(
              FieldMap.Kind.STIMULUS_AVERAGE, planes.size() > 1 ? planes.get(plane) : "", byLag));
    }
    return FieldMap.onGrid(
        IntStream.range(0, grid.height()).mapToDouble(row -> region(row, 0).row()).toArray(),
        IntStream.range(0, grid.width())
            .mapToDouble(column -> region(0, column).column())
            .toArray(),
        region(0, 0),
        lags,
        layers,
        1);
  }

  private Feature.Region region(int row, int column) {
    return Feature.Region.ofGrid(size, grid, row, column);
  }

  /** Whether one of its values is too large for chance to have put it anywhere. */
  public boolean standsOut(double value) {
    return Math.abs(value) > CLEAR_ANYWHERE * noise;
  }

  /**
   * The values by lag at one place.
   *
   * @param sign of their peak: +1 for brightening, -1 for darkening, and 0 if it may be chance
   */
  public record Course(double[] values, int sign) {}

  /** The time course at a place in the movie's pixels, in the plane where it is strongest. */
  public Course courseAt(double row, double column) {
    FieldMap map = map();
    int at = map.nearest(row, column);
    double[] course =
        map.layers().stream()
            .map(layer -> layer.course(at))
            .max(Comparator.comparingDouble(own -> Math.abs(FieldMap.extreme(own))))
            .orElseThrow();
    double peak = FieldMap.extreme(course);
    return new Course(
        course, Math.abs(peak) > CLEAR_AT_A_PLACE * noise ? (int) Math.signum(peak) : 0);
  }
}
