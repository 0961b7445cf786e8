package org.retigraph.extractors.soenet;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.Scanlines;

/**
 * Third derivatives of a Gaussian along ten directions. Each is a weighted sum of the same ten
 * separable filters, which share their passes: 4 along t, then 10 along x and 10 along y.
 */
final class OrientedFilters {
  static final int DIRECTIONS = 10;

  /** Rows that one filter makes in a run, while the rows that they share are in the first cache. */
  private static final int BLOCK = 6;

  private static final double G = (1 + Math.sqrt(5)) / 2;
  private static final double H = 1 / G;

  /** (x, y, t), each of length sqrt 3: one of each opposite pair of a dodecahedron's vertices. */
  private static final double[][] AXES = {
    {0, G, H}, {-H, 0, G}, {G, H, 0}, {0, -G, H}, {-H, 0, -G},
    {-G, H, 0}, {1, 1, -1}, {-1, 1, 1}, {-1, 1, -1}, {-1, -1, -1}
  };

  /** The separable filters' orders of derivative along (x, y, t), grouped by t. */
  private static final int[][] ORDERS = {
    {3, 0, 0}, {2, 1, 0}, {1, 2, 0}, {0, 3, 0}, {2, 0, 1},
    {1, 1, 1}, {0, 2, 1}, {1, 0, 2}, {0, 1, 2}, {0, 0, 3}
  };

  private static final int[] FACTORIAL = {1, 1, 2, 6};
  private static final double GAIN = 0.184;
  private static final List<Taps> DERIVATIVES =
      IntStream.range(0, 4).mapToObj(Taps::derivative).toList();

  /** The separable filters that one direction needs, and their weights. */
  private record Steering(float[][] rows, float[] weights) {}

  private final Shape shape;
  private final Lines lines;
  private final List<Taps> derivativesInTime;
  private final float[] inTime;

  /** The rows round a block after the passes along t and x: (filter, row). */
  private final float[][][] recent;

  /** (row of the block, filter), and likewise (row, direction). */
  private final float[][][] separable;

  private final Steering[][] steerings;

  OrientedFilters(Shape shape) {
    this.shape = shape;
    lines = new Lines(shape.width(), shape.channels(), shape.variant());
    derivativesInTime =
        IntStream.range(0, DERIVATIVES.size()).mapToObj(shape.variant()::inTime).toList();
    inTime = new float[shape.rowLength()];
    recent = new float[ORDERS.length][][];
    Arrays.setAll(recent, filter -> Band.frame(shape, BLOCK + 2 * Taps.REACH));
    separable = new float[BLOCK][ORDERS.length][shape.rowLength()];
    steerings = new Steering[BLOCK][DIRECTIONS];
    for (int row = 0; row < BLOCK; row++) {
      float[][] filtered = separable[row];
      Arrays.setAll(steerings[row], direction -> steering(AXES[direction], filtered));
    }
  }

  /** A direction as a unit vector, times {@code sign}. */
  static Feature.Direction direction(int index, int sign) {
    double scale = sign / Math.sqrt(3);
    return new Feature.Direction(
        scale * AXES[index][0], scale * AXES[index][1], scale * AXES[index][2]);
  }

  private static Steering steering(double[] axis, float[][] separable) {
    int[] used =
        IntStream.range(0, ORDERS.length).filter(i -> weight(axis, ORDERS[i]) != 0).toArray();
    Steering steering = new Steering(new float[used.length][], new float[used.length]);
    for (int k = 0; k < used.length; k++) {
      steering.rows()[k] = separable[used[k]];
      steering.weights()[k] = (float) weight(axis, ORDERS[used[k]]);
    }
    return steering;
  }

  /** A coefficient in the expansion of (a d/dx + b d/dy + c d/dt) cubed. */
  private static double weight(double[] axis, int[] orders) {
    double weight = GAIN * FACTORIAL[3];
    for (int i = 0; i < 3; i++) {
      weight *= Math.pow(axis[i], orders[i]) / FACTORIAL[orders[i]];
    }
    return weight;
  }

  /**
   * Filters a band of frame t of a volume.
   *
   * @param volume gives a frame's rows; only frames t - 6 to t + 6 are asked for
   * @param responses gives the array to overwrite for a row, as (direction, column and channel)
   * @param finished told of each row of responses while it is still in the processor's cache
   */
  void apply(
      IntFunction<float[][]> volume,
      int t,
      Band band,
      IntFunction<float[][]> responses,
      IntConsumer finished) {
    int next = band.widened(Taps.REACH, shape.height()).top();
    for (int top = band.top(); top < band.bottom(); top += BLOCK) {
      Band block = new Band(top, Math.min(band.bottom(), top + BLOCK));
      for (; next < block.widened(Taps.REACH, shape.height()).bottom(); next++) {
        filterTimeAndColumns(volume, t, next);
      }
      filterRows(block);
      for (int y = top; y < block.bottom(); y++) {
        steer(y - top, responses.apply(y));
        finished.accept(y);
      }
    }
  }

  private void filterTimeAndColumns(IntFunction<float[][]> volume, int t, int y) {
    float[][] frames = lines.around(t, shape.frames(), frame -> volume.apply(frame)[y]);
    int filter = 0;
    for (int order = 0; order < DERIVATIVES.size(); order++) {
      derivativesInTime.get(order).apply(frames, inTime);
      float[][] columns = lines.along(inTime, Taps.REACH);
      for (; filter < ORDERS.length && ORDERS[filter][2] == order; filter++) {
        DERIVATIVES.get(ORDERS[filter][0]).apply(columns, recent[filter][y]);
      }
    }
  }

  private void filterRows(Band block) {
    for (int filter = 0; filter < ORDERS.length; filter++) {
      float[][] frame = recent[filter];
      for (int y = block.top(); y < block.bottom(); y++) {
        float[][] rows = lines.around(y, shape.height(), row -> frame[row]);
        DERIVATIVES.get(ORDERS[filter][1]).apply(rows, separable[y - block.top()][filter]);
      }
    }
  }

  private void steer(int rowInBlock, float[][] responses) {
    for (int direction = 0; direction < DIRECTIONS; direction++) {
      Steering steering = steerings[rowInBlock][direction];
      Scanlines.weightedSum(steering.weights(), steering.rows(), 0, responses[direction]);
    }
  }
}
