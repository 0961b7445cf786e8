package org.retigraph.model.rate.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.linalg.FloatProducts;
import org.retigraph.model.rate.field.CellPatterns;
import org.retigraph.model.rate.input.LagBins;
import org.retigraph.model.rate.input.Window;
import org.retigraph.model.rate.network.OwnFilters;
import org.retigraph.model.rate.network.OwnRows;

/**
 * Finds the filters that a cell's spikes bear out beyond what some model expects, from the
 * triggered average and covariance of what it leaves unexplained. They are starts for training.
 */
final class FilterSearch {
  /** The squared standard score from which the likeliest feature counts. Later ones need more. */
  private static final double LEAST_SQUARE = 3;

  /** A weight whose likely size is under this share of its error's, in squares, is left out. */
  private static final double FAINTEST = 0.5;

  /**
   * From this sum of squared scores on, a filter is sure enough to vouch for its fainter weights.
   */
  private static final double STRONG = 200;

  /** By this factor a direction of the covariance must pass the largest that noise would give. */
  private static final double CLEAR = 1.3;

  /** The covariance is searched over one pattern for so many spikes. */
  private static final int SPIKES_PER_PATTERN = 200;

  private static final int POWER_STEPS = 40;

  /**
   * The spread of the sum of a filter that answers either sign, and how like its square that is.
   */
  private static final float SPREAD = 0.5f;

  private static final double CURVATURE = 0.1;

  /**
   * A filter over some features of the basis, with arrays by index among those.
   *
   * @param errors the standard errors of the weights
   * @param centres their likely values, for the penalty
   * @param sizes their likely distances from those
   * @param strength how far its output moves the cell's coordinate
   * @param mean of that output where spikes are expected
   * @param nats about what it would gain
   */
  record Start(
      int[] features,
      float[] weights,
      float[] errors,
      float[] centres,
      float[] sizes,
      double strength,
      double mean,
      double nats) {
    Start with(double newStrength, double newMean, double newNats) {
      return new Start(features, weights, errors, centres, sizes, newStrength, newMean, newNats);
    }
  }

  private final CellBasis basis;
  private final FloatProducts products;
  private final float[] expected;
  private final float[] residuals;
  private final float[] slopes;
  private final double caution;

  /** By frame: the likelihood's slope and curvature along the coordinate. And the latter's sum. */
  private final float[] pulls;

  private final float[] information;
  private final double curvature;

  /**
   * Arrays are by frame of the cell.
   *
   * @param expected the model's spikes
   * @param slopes of the logarithm of its rate, by the coordinate that the filters will move
   * @param caution a factor on the evidence that a weight needs
   */
  FilterSearch(
      CellBasis basis,
      CellFrames frames,
      float[] expected,
      float[] slopes,
      double caution,
      FloatProducts products) {
    this.basis = basis;
    this.expected = expected;
    this.slopes = slopes;
    this.caution = caution;
    this.products = products;
    residuals = frames.residuals(expected);
    pulls = CellFrames.product(residuals, slopes);
    information = CellFrames.product(CellFrames.product(expected, slopes), slopes);
    curvature = Math.max(Float.MIN_NORMAL, FloatLoops.sum(information));
  }

  /** Some features' weights after one step of Newton's method, with their errors. */
  List<CellFrames.Sum> weights(int[] features) {
    double noise = FloatLoops.dot(pulls, pulls);
    return Arrays.stream(basis.values(features))
        .map(x -> CellFrames.sum(pulls, x, noise))
        .map(sum -> new CellFrames.Sum(sum.value() / curvature, sum.error() / curvature))
        .toList();
  }

  /** That step on the features that stand out; there may be none. */
  Start linear(CommonSurround common) {
    int[] all = Rows.all(basis.size());
    double[] means = new double[all.length];
    double[] variances = new double[all.length];
    int[] surround = basis.surround();
    for (int k = 0; k < Math.min(surround.length, common.means().length); k++) {
      means[surround[k]] = common.means()[k] / caution;
      variances[surround[k]] = common.variances()[k] / caution;
    }
    Start start = shrunk(all, weights(all), means, variances, 1 / Math.sqrt(curvature));
    if (start.features.length == 0) {
      return start;
    }
    // The features are not quite uncorrelated, so the step's length is measured.
    float[] output = CellBasis.mixed(basis.values(start.features), start.weights);
    float[] weighted = CellFrames.product(output, information);
    double rise = FloatLoops.dot(output, pulls);
    double length =
        Math.max(
            0, Math.min(1, rise / Math.max(Float.MIN_NORMAL, FloatLoops.dot(output, weighted))));
    FloatLoops.scale(start.weights, (float) length);
    double mean = length * FloatLoops.sum(weighted) / curvature;
    return start.with(1, mean, length * rise / 2);
  }

  /**
   * Keeps the features that stand out, and those whose pattern and lag function both do elsewhere.
   * Each weight is drawn towards its mean as far as its noise calls for.
   *
   * @param means what is known of each weight beforehand, like {@code variances}; 0 for nothing
   * @param error a weight's, if spikes were Poisson
   */
  private Start shrunk(
      int[] features,
      List<CellFrames.Sum> weights,
      double[] means,
      double[] variances,
      double error) {
    double[] squares = new double[features.length];
    Arrays.setAll(
        squares,
        i ->
            Math.pow(
                new CellFrames.Sum(weights.get(i).value() - means[i], weights.get(i).error())
                    .score(),
                2));
    double[] powers =
        likelyPowers(
            squares,
            Arrays.stream(features).map(basis::pattern).toArray(),
            Arrays.stream(features).map(basis::function).toArray());
    int[] kept =
        IntStream.range(0, powers.length)
            .filter(i -> powers[i] > FAINTEST || variances[i] > 0)
            .toArray();
    float[][] arrays = new float[4][kept.length];
    for (int k = 0; k < kept.length; k++) {
      int i = kept[k];
      double power =
          Math.max(
              powers[i],
              variances[i] / Math.max(Float.MIN_NORMAL, Math.pow(weights.get(i).error(), 2)));
      arrays[0][k] = (float) (means[i] + (weights.get(i).value() - means[i]) * power / (1 + power));
      arrays[1][k] = (float) error;
      arrays[2][k] = (float) means[i];
      arrays[3][k] = (float) (error * Math.sqrt(power));
    }
    return new Start(
        Rows.pick(features, kept), arrays[0], arrays[1], arrays[2], arrays[3], 0, 0, 0);
  }

  /** By feature, what its squared standard score is likely to be without the noise. */
  private double[] likelyPowers(double[] squares, int[] patterns, int[] functions) {
    double[] clear = new double[squares.length];
    for (int i = 0; i < clear.length; i++) {
      // The chance that a feature matters is taken to fall with the square of both its ranks.
      double rank = Math.max(1, patterns[i] + 2 - CellPatterns.BROAD) * (functions[i] + 1.0);
      clear[i] = squares[i] > caution * (LEAST_SQUARE + 4 * Math.log(rank)) ? squares[i] - 1 : 0;
    }
    double total = Math.max(1, Arrays.stream(clear).sum());
    double[] byPattern = sumsBy(patterns, i -> clear[i]);
    double[] byFunction = sumsBy(functions, i -> clear[i]);
    if (total > caution * STRONG) {
      byPattern = pooled(squares, patterns, Rows.pick(byFunction, functions), total);
      byFunction = pooled(squares, functions, Rows.pick(byPattern, patterns), total);
    }
    for (int i = 0; i < clear.length; i++) {
      clear[i] = Math.max(clear[i], byPattern[patterns[i]] * byFunction[functions[i]] / total);
    }
    return clear;
  }

  /**
   * The power of each group of features, less a standard error, by least squares. It shows groups
   * of which no feature stands out alone.
   *
   * @param weights each feature's likely part of {@code total} within its group
   */
  private double[] pooled(double[] squares, int[] groups, double[] weights, double total) {
    double[] products = sumsBy(groups, i -> weights[i] / total * (squares[i] - 1));
    double[] norms = sumsBy(groups, i -> Math.pow(weights[i] / total, 2));
    Arrays.setAll(
        products,
        g -> norms[g] > 0 ? Math.max(0, products[g] / norms[g] - Math.sqrt(2 / norms[g])) : 0);
    return products;
  }

  private double[] sumsBy(int[] groups, IntToDoubleFunction value) {
    double[] sums = new double[basis.size()];
    for (int i = 0; i < groups.length; i++) {
      sums[groups[i]] += value.applyAsDouble(i);
    }
    return sums;
  }

  /**
   * The filters that answer either sign, the strongest first: directions along which spikes have
   * more variance or less than expected.
   *
   * @param linear a strong one's own direction is left out, as any nonlinearity changes its
   *     variance
   */
  List<Start> eitherSign(Start linear, SplittableRandom random) {
    double spikes = FloatLoops.sum(expected);
    int[] features =
        IntStream.range(0, basis.size())
            .filter(
                f ->
                    basis.function(f) < CellBasis.NEAR
                        && basis.pattern(f) < spikes / SPIKES_PER_PATTERN)
            .toArray();
    float[][] values = basis.values(features);
    float[][] change = secondMoments(values, residuals, products);
    float[] squares = CellFrames.product(residuals, residuals);
    double variance = Math.max(Float.MIN_NORMAL, FloatLoops.sum(squares));
    // Wigner's edge, and the first correction to it for skewed weights.
    double edge =
        2 * Math.sqrt(features.length * variance)
            + features.length * Math.abs(FloatLoops.dot(squares, residuals)) / variance;
    List<Start> found = new ArrayList<>();
    while (found.size() < OwnFilters.MOST - 1) {
      float[] direction = leading(change, random);
      double value = FloatLoops.dot(direction, CellBasis.mixed(change, direction));
      if (!(Math.abs(value)
          > Math.max(CLEAR * edge, 4 * Math.sqrt(3 * variance)) * Math.sqrt(caution))) {
        break;
      }
      for (int i = 0; i < change.length; i++) {
        FloatLoops.addScaled(change[i], (float) (-value * direction[i]), direction);
      }
      float[] output = CellBasis.mixed(values, direction);
      if (!repeats(linear, output)) {
        double noise = Math.sqrt(FloatLoops.dot(CellFrames.product(squares, output), output));
        along(features, direction, value, noise).ifPresent(found::add);
      }
    }
    return found;
  }

  private static float[] leading(float[][] symmetric, SplittableRandom random) {
    float[] direction = Gaussian.weights(1, symmetric.length, 1, random)[0];
    for (int step = 0; step < POWER_STEPS; step++) {
      direction = FloatLoops.normalise(CellBasis.mixed(symmetric, direction));
    }
    return direction;
  }

  private boolean repeats(Start linear, float[] output) {
    if (linear.nats < 0.05 * FloatLoops.sum(expected)) {
      return false;
    }
    float[] own =
        FloatLoops.normalise(CellBasis.mixed(basis.values(linear.features), linear.weights));
    return Math.abs(FloatLoops.dot(own, FloatLoops.normalise(output.clone()))) > 0.7;
  }

  /**
   * The filter along a direction of the covariance.
   *
   * @param value the sum of the residuals times the squares of the stimulus along it
   * @param noise that of the same sum with one of the two factors along another direction
   */
  private Optional<Start> along(int[] features, float[] direction, double value, double noise) {
    double error = SPREAD * noise / Math.abs(value);
    List<CellFrames.Sum> weights =
        IntStream.range(0, features.length)
            .mapToObj(i -> new CellFrames.Sum(SPREAD * direction[i], error))
            .toList();
    Start start =
        shrunk(features, weights, new double[features.length], new double[features.length], error);
    if (start.features.length == 0) {
      return Optional.empty();
    }
    float[] outputs = CellBasis.mixed(basis.values(start.features), start.weights);
    for (int t = 0; t < outputs.length; t++) {
      outputs[t] = OwnRows.eitherSign(outputs[t]);
    }
    double spikes = FloatLoops.sum(expected);
    double ratio = Math.max(0.3, Math.min(4, 1 + value / spikes));
    double slope = Math.max(0.5, FloatLoops.dot(expected, slopes) / spikes);
    // A Gaussian stimulus gets this ratio of variances from a rate of exp((1 - 1 / ratio) x^2 / 2).
    double strength = (1 - 1 / ratio) / 2 / CURVATURE / slope;
    // A rate that grows with the square is far steeper at its foot than that exponential.
    strength *= ratio > 1 ? ratio : 1;
    double mean = FloatLoops.dot(outputs, expected) / spikes;
    double nats = spikes * (ratio - 1 - Math.log(ratio)) / 2;
    return Optional.of(start.with(strength, mean, nats));
  }

  /** The sum over the frames of weight * x x', for values by feature and frame. */
  static float[][] secondMoments(float[][] values, float[] weights, FloatProducts products) {
    Window all = Window.of(LagBins.upTo(0), values.length, Rows.all(values.length));
    return TriggeredCovariance.secondMoments(
        all, values, Rows.all(weights.length), weights, products);
  }
}
