package org.retigraph.model.rate.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.rate.input.TrainingFrames;
import org.retigraph.model.rate.input.Window;
import org.retigraph.model.rate.network.DenseCore;
import org.retigraph.model.rate.network.DenseCore.Layer;

/** Starts the cores that look at a window of inputs and lags, with or without hidden layers. */
final class DenseStart {
  private static final int UNITS = 64;

  /** Short runs: the window is small, so gathering it costs little. */
  private static final int RUN = 8;

  /**
   * Steps as shares of the weights' likely size: of free filters, and of first and later layers.
   */
  private static final double FREE_STEP = 0.025;

  private static final double FIRST_STEP = 0.08;
  private static final double HIDDEN_STEP = 0.15;

  private static final double BIAS_STEP = 0.005;

  /** The standard deviation of a free filter's output at the start. */
  private static final float SPREAD = 0.5f;

  private static final double HIDDEN_RIDGE = 20;

  private final Kind kind;
  private final Window window;
  private final float[][] series;
  private final TrainingFrames frames;

  /** By cell: the triggered average, and then any directions of the triggered covariance. */
  private final float[][][] filters;

  /** The size of random weights on the window that give an output of variance about 1. */
  private final double unit;

  /** Finds this many directions of each cell's triggered covariance, which is costly. */
  DenseStart(Kind kind, Window window, float[][] series, TrainingFrames frames, int directions) {
    this.kind = kind;
    this.window = window;
    this.series = series;
    this.frames = frames;
    TriggeredCovariance triggered = new TriggeredCovariance(window, series, frames);
    float[][] averages = triggered.averages();
    filters = new float[averages.length][][];
    for (int cell = 0; cell < filters.length; cell++) {
      float[][] more = directions > 0 ? triggered.directions(cell, directions) : new float[0][];
      filters[cell] = new float[1 + more.length][];
      filters[cell][0] = averages[cell];
      System.arraycopy(more, 0, filters[cell], 1, more.length);
    }
    unit = 1 / Math.sqrt(window.size() * Math.sqrt(triggered.largestVariance()));
  }

  /** Each row of B is a filter of the window, and starts at a triggered filter if there is one. */
  Candidate freeFilters(HeadSize size, double lasso, SplittableRandom random) {
    int rank = size.rank();
    float[][] weights = Gaussian.weights(frames.cells() * rank, window.size(), 0.2 * unit, random);
    for (int cell = 0; cell < filters.length; cell++) {
      for (int r = 0; r < Math.min(rank, filters[cell].length); r++) {
        weights[cell * rank + r] = filters[cell][r].clone();
        FloatLoops.scale(weights[cell * rank + r], SPREAD);
      }
    }
    Layer readout = Layer.readout(weights, new float[weights.length]);
    DenseCore core = new DenseCore(window, List.of(readout), frames.cells());
    HeadStart head =
        kind == Kind.ANCHOR && filters[0].length > 1
            ? HeadStart.atFrames(core, series, frames, size.anchors(), random)
            : HeadStart.of(kind, frames, size, random);
    // Anchors can move to meet a filter. Before a softplus it must grow several times over.
    double step = kind == Kind.ANCHOR ? FREE_STEP : 4 * FREE_STEP;
    List<Rule> rules =
        List.of(
            Rule.of(readout.weights(), step * unit, lasso(lasso)),
            Rule.of(readout.biases(), BIAS_STEP, Penalty.NONE));
    return head.on(core, "free filters" + onWindow(lasso), rules, RUN);
  }

  /** Two hidden layers that all cells share. */
  Candidate hiddenLayers(HeadSize size, double lasso, SplittableRandom random) {
    double inner = 1 / Math.sqrt(UNITS);
    int rows = frames.cells() * size.rank();
    List<Layer> layers =
        List.of(
            Layer.hidden(0, firstLayer(random), new float[UNITS]),
            Layer.hidden(1, Gaussian.weights(UNITS, UNITS, 1.5 * inner, random), new float[UNITS]),
            Layer.readout(Gaussian.weights(rows, UNITS, 0.5 * inner, random), new float[rows]));
    List<Rule> rules = new ArrayList<>();
    for (Layer layer : layers) {
      rules.add(
          rules.isEmpty()
              ? Rule.of(layer.weights(), FIRST_STEP * unit, lasso(lasso))
              : Rule.of(layer.weights(), HIDDEN_STEP * inner, Penalty.ridge(HIDDEN_RIDGE)));
      rules.add(Rule.of(layer.biases(), HIDDEN_STEP * inner, Penalty.NONE));
    }
    DenseCore core = new DenseCore(window, layers, frames.cells());
    return HeadStart.of(kind, frames, size, random)
        .on(core, "2 shared layers of " + UNITS + " units" + onWindow(lasso), rules, RUN);
  }

  /**
   * Random mixtures of the triggered filters. From weights that are random on a large window,
   * descent is slow to find a filter to which a cell responds with either sign.
   */
  private float[][] firstLayer(SplittableRandom random) {
    float[][] all = Arrays.stream(filters).flatMap(Arrays::stream).toArray(float[][]::new);
    float[][] mixtures = Gaussian.weights(UNITS, all.length, 1.5 / Math.sqrt(all.length), random);
    float[][] weights = Gaussian.weights(UNITS, window.size(), 0.5 * unit, random);
    float[] mixed = new float[window.size()];
    for (int i = 0; i < UNITS; i++) {
      FloatLoops.combine(mixed, 0, all, mixtures[i]);
      FloatLoops.addScaled(weights[i], 1, mixed);
    }
    return weights;
  }

  private String onWindow(double lasso) {
    return " on " + window.size() + " inputs and lags (group lasso " + lasso + ")";
  }

  /** Noise in the gradient grows with the root of the spikes, so the penalty does too. */
  private Penalty lasso(double strength) {
    double spikes = IntStream.range(0, frames.cells()).mapToDouble(frames::spikes).sum();
    return Penalty.groupLasso(strength * Math.sqrt(spikes));
  }
}
