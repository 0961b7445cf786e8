package org.retigraph.model.rate.atlas;

import java.util.ArrayList;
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
 * about contrasts that it has seen. Where some stretch of the movie still does better, the contrast
 * is raised until it does not; failing that, the ascent starts from that stretch.
 */
final class StrongestStimulus {
  private static final int ROUNDS = 5;

  /** Each round tries these steps at once, as shares of the stimulus's length. */
  private static final float[] STEPS = {0.05f, 0.15f, 0.4f, 1, 3};

  /** Factors on the contrast, tried in turn. A cell that contrast suppresses needs the last. */
  private static final float[] CONTRASTS = {1.15f, 1.3f, 1.5f, 2, 0.5f, 0.1f};

  private static final int SHOWN_FRAMES = 8;

  /** Lag bins with less than this share of the strongest one's power are not shown. */
  private static final double FAINT = 0.03;

  private final CellModel model;
  private final Window window;
  private final int inputs;
  private final float length;
  private final float[][] slopes;

  /** Of length 1, by pair of the window. */
  private float[] best;

  private float[] uphill;
  private float rate = -1;

  /**
   * Takes a filter of length 1, the movie's projections on it, and the number of the model's
   * inputs.
   */
  StrongestStimulus(
      CellModel model, float[] filter, double[] drives, int inputs, MovieScan.Highest highest) {
    this.inputs = inputs;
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
    if (rate <= highest.rate() && !rescaledAbove(highest.rate())) {
      climbFrom(highest.stretch().get());
    }
  }

  private boolean rescaledAbove(float bar) {
    List<float[]> candidates = new ArrayList<>();
    for (float contrast : CONTRASTS) {
      candidates.add(best.clone());
      FloatLoops.scale(candidates.get(candidates.size() - 1), contrast);
    }
    float[] rates = model.rates(movie(candidates), ends(candidates.size()));
    for (int k = 0; k < rates.length; k++) {
      if (rates[k] > bar) {
        rate = rates[k];
        return true;
      }
    }
    return false;
  }

  /** Takes steps uphill from a stretch of the movie, of which it changes only the window. */
  private void climbFrom(FrameSample stretch) {
    float[][] series = stretch.series();
    Batch batch = Batch.inOrder(stretch.positions()).get(0);
    rate = model.respond(series, batch, slopes)[0];
    float step = STEPS[1] * length;
    for (int round = 0; round < 2 * ROUNDS; round++) {
      float[] change = column(0);
      float[][] moved = Arrays.stream(series).map(float[]::clone).toArray(float[][]::new);
      add(change, step, moved, stretch.positions()[0]);
      if (model.rates(moved, stretch.positions())[0] > rate) {
        series = moved;
        rate = model.respond(series, batch, slopes)[0];
      } else {
        step /= 3;
      }
    }
    window.gather(series, batch, slopes);
    best = column(0);
  }

  /** One frame of {@link #slopes}, at a length of 1. */
  private float[] column(int frame) {
    float[] column = new float[slopes.length];
    for (int pair = 0; pair < column.length; pair++) {
      column[pair] = slopes[pair][frame];
    }
    return FloatLoops.normalise(column);
  }

  /** Adds values of the window's pairs to the frames up to a position. */
  private void add(float[] values, float factor, float[][] series, int end) {
    int[] edges = window.lags().edges();
    for (int pair = 0; pair < window.size(); pair++) {
      int bin = window.bins()[pair];
      float value = factor * values[pair] / (float) Math.sqrt(window.lags().width(bin));
      for (int lag = edges[bin]; lag < edges[bin + 1]; lag++) {
        series[window.inputs()[pair]][end - lag] += value;
      }
    }
  }

  private int[] ends(int count) {
    int span = window.lags().lookback() + 1;
    return IntStream.range(0, count).map(k -> (k + 1) * span - 1).toArray();
  }

  /** Lays some candidates end to end, on a grey screen. */
  private float[][] movie(List<float[]> candidates) {
    int[] ends = ends(candidates.size());
    float[] grey = new float[ends[ends.length - 1] + 1];
    float[][] series = new float[inputs][];
    Arrays.fill(series, grey);
    Arrays.stream(window.inputs()).distinct().forEach(input -> series[input] = grey.clone());
    for (int k = 0; k < ends.length; k++) {
      add(candidates.get(k), length, series, ends[k]);
    }
    return series;
  }

  private float[] stepped(float step) {
    float[] next = best.clone();
    FloatLoops.addScaled(next, step, uphill);
    return FloatLoops.normalise(next);
  }

  private void keepBest(List<float[]> candidates) {
    int[] ends = ends(candidates.size());
    float[] rates = model.respond(movie(candidates), Batch.inOrder(ends).get(0), slopes);
    for (int k = 0; k < ends.length; k++) {
      if (rates[k] > rate) {
        rate = rates[k];
        best = candidates.get(k);
        uphill = column(k);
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
