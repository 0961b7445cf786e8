package org.retigraph.model.rate.atlas;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.hipparchus.stat.StatUtils;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.rate.input.Batch;
import org.retigraph.model.rate.input.Window;
import org.retigraph.model.rate.probe.CellModel;

/**
 * Finds the stimulus of a fixed energy that gives a cell's model its highest rate, by ascent on a
 * sphere from the cell's leading filter and its opposite. The energy is that which drives this
 * filter as hard as the strongest thousandth of the movie's frames do, so that the model is asked
 * only about contrasts that it has seen.
 */
final class StrongestStimulus {
  private static final int ROUNDS = 5;

  /** Each round tries these steps at once, as shares of the stimulus's length. */
  private static final float[] STEPS = {0.05f, 0.15f, 0.4f, 1, 3};

  private static final int SHOWN_FRAMES = 8;

  /** Lag bins with less than this share of the strongest one's power are not shown. */
  private static final double FAINT = 0.03;

  private final CellModel model;
  private final Window window;
  private final float length;
  private final float[][] slopes;

  /** Of length 1, by pair of the window. */
  private float[] best;

  private float[] uphill;
  private float rate = -1;

  /** Takes a filter of length 1, and the movie's projections on it. */
  StrongestStimulus(CellModel model, float[] filter, double[] drives) {
    this.model = model;
    window = model.window();
    length = (float) StatUtils.percentile(Arrays.stream(drives).map(Math::abs).toArray(), 99.9);
    slopes = new float[window.size()][Batch.SIZE];
    best = filter;
    uphill = filter;
    keepBest(List.of(filter, stepped(-2)));
    for (int round = 0; round < ROUNDS; round++) {
      keepBest(IntStream.range(0, STEPS.length).mapToObj(k -> stepped(STEPS[k])).toList());
    }
  }

  private float[] stepped(float step) {
    float[] next = best.clone();
    FloatLoops.addScaled(next, step, uphill);
    return FloatLoops.normalise(next);
  }

  /** Lays the candidates end to end as a movie, and shows it to the model. */
  private void keepBest(List<float[]> candidates) {
    int[] edges = window.lags().edges();
    int span = window.lags().lookback() + 1;
    int[] ends = IntStream.range(0, candidates.size()).map(k -> (k + 1) * span - 1).toArray();
    float[][] series = new float[Arrays.stream(window.inputs()).max().orElseThrow() + 1][];
    Arrays.stream(window.inputs())
        .distinct()
        .forEach(i -> series[i] = new float[ends.length * span]);
    for (int pair = 0; pair < window.size(); pair++) {
      int from = edges[window.bins()[pair]];
      int to = edges[window.bins()[pair] + 1];
      for (int k = 0; k < ends.length; k++) {
        float value = length * candidates.get(k)[pair] / (float) Math.sqrt(to - from);
        Arrays.fill(series[window.inputs()[pair]], ends[k] - to + 1, ends[k] - from + 1, value);
      }
    }
    float[] rates = model.respond(series, Batch.inOrder(ends).get(0), slopes);
    for (int k = 0; k < ends.length; k++) {
      if (rates[k] > rate) {
        rate = rates[k];
        best = candidates.get(k);
        uphill = new float[best.length];
        for (int pair = 0; pair < uphill.length; pair++) {
          uphill[pair] = slopes[pair][k];
        }
        FloatLoops.normalise(uphill);
      }
    }
  }

  /** In spikes a frame. */
  double rate() {
    return rate;
  }

  /**
   * Its frames in one plane, and its course under the cell's map.
   *
   * @param barBins the lag bins to show, if the stimulus is bars
   */
  SpaceTimeImage sketch(CellWindow placed, double[] map, int plane, int[] barBins) {
    DMatrixRMaj matrix = placed.matrix(best);
    int dimensions = placed.display().dimensions();
    int[] bins = dimensions == 2 ? strongBins(placed, matrix, plane) : barBins;
    List<double[]> frames = placed.frames(matrix, plane, bins);
    double[] unitMap = Dense.unitRows(DMatrixRMaj.wrap(1, map.length, map.clone())).data;
    return placed.sketch(
        frames, bins, CellWindow.largestSize(frames), CellWindow.course(matrix, unitMap));
  }

  /** A few lag bins, spread over those in which something happens. */
  private static int[] strongBins(CellWindow placed, DMatrixRMaj matrix, int plane) {
    int[] all = Rows.all(placed.display().bins());
    double[] powers =
        placed.frames(matrix, plane, all).stream()
            .mapToDouble(map -> Dense.dot(map, map))
            .toArray();
    double least = FAINT * StatUtils.max(powers);
    int[] strong = Arrays.stream(all).filter(bin -> powers[bin] >= least).toArray();
    int[] between = IntStream.rangeClosed(strong[0], strong[strong.length - 1]).toArray();
    int peak = Rows.largest(powers, 1)[0];
    int stride = (between.length + SHOWN_FRAMES - 1) / SHOWN_FRAMES;
    return Arrays.stream(between).filter(bin -> (bin - peak) % stride == 0).toArray();
  }
}
