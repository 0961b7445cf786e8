package org.retigraph.model.rate.fit;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.retigraph.model.data.Floats;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.Eigen;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.linalg.FloatProducts;
import org.retigraph.model.rate.field.CellPatterns;
import org.retigraph.model.rate.field.Orthonormal;
import org.retigraph.model.rate.input.Interruption;
import org.retigraph.model.rate.input.LagBins;
import org.retigraph.model.rate.input.RunningSums;

/**
 * The features from which one cell's own filters are made: each is one of its {@link CellPatterns}
 * times a function of the lag. The first two functions are the cell's own time course and its
 * slope, so that a surround or a small delay takes one weight; single lag bins follow.
 *
 * <p>Patterns and functions are each whitened on the stimulus, in order, so the features are about
 * uncorrelated and of variance 1, and each can be judged on its own.
 */
final class CellBasis {
  /** The lag functions of the fine patterns. The broad ones have all. */
  static final int NEAR = 12;

  private static final double RIDGE = 0.01;

  /** The sum of squared standard scores from which a triggered average has a time course. */
  private static final double LEAST_COURSE = 25;

  /** Frames that are worked on at once, so that their lag bins stay in the processor's cache. */
  private static final int STRETCH = 1024;

  /** The share of a filter's power that may be lost in writing it as few terms. */
  private static final double LOST = 5e-4;

  private final LagBins lags;
  private final float[][] patterns;
  private final float[][] seen;
  private final RunningSums[] sums;

  private final boolean hasCourse;

  /** By function and lag bin. */
  private final float[][] functions;

  /** By feature. Those of one pattern are consecutive. */
  private final int[] patternOf;

  private final int[] functionOf;
  private final float[] scales;

  /** By feature and frame of the cell. */
  private final float[][] values;

  /**
   * Takes ownership of the arrays.
   *
   * @param patterns orthonormal, by input
   * @param seen by pattern, the inputs under it along the whole sequence
   * @param power of the cell's field in each of the first lag bins
   */
  CellBasis(
      float[][] patterns,
      float[][] seen,
      LagBins lags,
      double[] power,
      CellFrames frames,
      FloatProducts products) {
    this.patterns = patterns;
    this.seen = seen;
    this.lags = lags;
    float[][] covariance = new float[seen.length][seen.length];
    products.addTimesTransposed(seen, seen, covariance);
    Arrays.stream(covariance).forEach(row -> FloatLoops.scale(row, 1f / seen[0].length));
    Orthonormal.whiten(covariance, RIDGE, List.of(patterns, seen));
    sums = Arrays.stream(seen).map(RunningSums::new).toArray(RunningSums[]::new);
    float[] shares = frames.trials().clone();
    FloatLoops.scale(shares, 1 / FloatLoops.sum(shares));
    float[][] binned = new float[lags.count()][frames.size()];
    sums[0].gather(frames.positions(), lags, binned);
    DMatrixRMaj byLags = Floats.matrix(FilterSearch.secondMoments(binned, shares, products));
    Optional<float[]> course = course(binned, byLags, frames);
    hasCourse = course.isPresent();
    functions = functions(course, power, byLags);
    int count = functions.length;
    int[] pairs =
        IntStream.range(0, patterns.length * count)
            .filter(pair -> pair / count < CellPatterns.BROAD || pair % count < NEAR)
            .toArray();
    patternOf = Arrays.stream(pairs).map(pair -> pair / count).toArray();
    functionOf = Arrays.stream(pairs).map(pair -> pair % count).toArray();
    scales = new float[pairs.length];
    Arrays.fill(scales, 1);
    values = read(Rows.all(pairs.length), frames.positions());
    // In a natural movie fine patterns change faster than the centre, whose lags were whitened.
    float[] weighted = new float[shares.length];
    for (int f = 0; f < values.length; f++) {
      FloatLoops.setProduct(weighted, values[f], shares);
      float variance = FloatLoops.dot(values[f], weighted);
      scales[f] = (float) (1 / Math.sqrt(Math.max(1, variance)));
      FloatLoops.scale(values[f], scales[f]);
    }
  }

  private float[][] functions(Optional<float[]> course, double[] power, DMatrixRMaj covariance) {
    Stream<float[]> singles =
        Arrays.stream(Rows.largest(smoothed(power), lags.count()))
            .mapToObj(bin -> byBin(other -> other == bin ? 1 : 0));
    float[][] found =
        Orthonormal.firstOf(
            Stream.concat(course.stream().flatMap(own -> Stream.of(own, slope(own))), singles),
            lags.count());
    DMatrixRMaj mixing = Floats.matrix(found);
    Orthonormal.whiten(
        Floats.rows(Blas.timesTransposed(Blas.times(mixing, covariance), mixing)),
        RIDGE,
        List.<float[][]>of(found));
    return found;
  }

  /** By lag bin: each value with half of both its neighbours, and a little for coming early. */
  private double[] smoothed(double[] some) {
    double[] values = Arrays.copyOf(some, lags.count());
    int last = values.length - 1;
    return IntStream.rangeClosed(0, last)
        .mapToDouble(
            b ->
                (values[Math.max(0, b - 1)] + 2 * values[b] + values[Math.min(last, b + 1)]) / 4
                    - 1e-9 * b)
        .toArray();
  }

  /** The centre's triggered average without its noise and the stimulus's blur, if it has one. */
  private Optional<float[]> course(float[][] binned, DMatrixRMaj covariance, CellFrames frames) {
    float[] residuals = frames.residuals(frames.expectedByMean());
    double noise = FloatLoops.dot(residuals, residuals);
    List<CellFrames.Sum> average =
        IntStream.range(0, binned.length)
            .mapToObj(
                bin -> CellFrames.sum(residuals, binned[bin], noise * covariance.get(bin, bin)))
            .toList();
    double[] squares =
        smoothed(average.stream().mapToDouble(sum -> sum.score() * sum.score()).toArray());
    if (Arrays.stream(squares).map(square -> Math.max(0, square - 2)).sum() < LEAST_COURSE) {
      return Optional.empty();
    }
    DMatrixRMaj blurred = new DMatrixRMaj(binned.length, 1);
    Arrays.setAll(
        blurred.data,
        bin -> squares[bin] > 2 ? average.get(bin).value() * (1 - 2 / squares[bin]) : 0);
    DMatrixRMaj ridged = covariance.copy();
    CommonOps_DDRM.addEquals(
        ridged,
        0.1 * CommonOps_DDRM.trace(covariance) / binned.length,
        CommonOps_DDRM.identity(binned.length));
    DMatrixRMaj sharp = new DMatrixRMaj(binned.length, 1);
    return CommonOps_DDRM.solve(ridged, blurred, sharp)
        ? Optional.of(byBin(sharp::get))
        : Optional.empty();
  }

  private float[] slope(float[] course) {
    int[] edges = lags.edges();
    return byBin(
        bin -> {
          int before = Math.max(0, bin - 1);
          int after = Math.min(course.length - 1, bin + 1);
          double rise =
              course[after] / Math.sqrt(lags.width(after))
                  - course[before] / Math.sqrt(lags.width(before));
          return rise / Math.max(1, edges[after] - edges[before]) * Math.sqrt(lags.width(bin));
        });
  }

  private float[] byBin(IntToDoubleFunction value) {
    float[] values = new float[lags.count()];
    for (int bin = 0; bin < values.length; bin++) {
      values[bin] = (float) value.applyAsDouble(bin);
    }
    return values;
  }

  int size() {
    return values.length;
  }

  /** From 0, the likeliest to matter first, like {@link #function}. */
  int pattern(int feature) {
    return patternOf[feature];
  }

  int function(int feature) {
    return functionOf[feature];
  }

  /** The wide patterns at the cell's own time course and its slope, if it has those. */
  int[] surround() {
    return IntStream.range(0, hasCourse && patterns.length >= CellPatterns.BROAD ? size() : 0)
        .filter(f -> patternOf[f] > 0 && patternOf[f] < CellPatterns.BROAD && functionOf[f] < 2)
        .toArray();
  }

  /** Some features in the cell's frames. The arrays are shared. */
  float[][] values(int[] features) {
    return Arrays.stream(features).mapToObj(f -> values[f]).toArray(float[][]::new);
  }

  /** Some ascending features at any positions, as new arrays. */
  float[][] read(int[] features, int[] positions) {
    float[][] found = new float[features.length][positions.length];
    float[][] binned = new float[lags.count()][STRETCH];
    float[] part = new float[STRETCH];
    for (int first = 0; first < positions.length; first += STRETCH) {
      Interruption.check();
      int[] some =
          Arrays.copyOfRange(positions, first, Math.min(positions.length, first + STRETCH));
      for (int i = 0; i < features.length; i++) {
        int feature = features[i];
        if (i == 0 || patternOf[feature] != patternOf[features[i - 1]]) {
          sums[patternOf[feature]].gather(some, lags, binned);
        }
        FloatLoops.combine(part, 0, binned, functions[functionOf[feature]]);
        FloatLoops.scale(part, scales[feature]);
        System.arraycopy(part, 0, found[i], first, some.length);
      }
    }
    return found;
  }

  /**
   * One of the terms of a filter.
   *
   * @param mixture the weight of each pattern in its map
   * @param course by lag bin
   */
  record Product(float[] mixture, float[] course) {}

  /** Weights on some features, by pattern and function. */
  DMatrixRMaj matrix(int[] features, float[] weights) {
    DMatrixRMaj matrix = new DMatrixRMaj(patterns.length, functions.length);
    for (int i = 0; i < features.length; i++) {
      matrix.set(patternOf[features[i]], functionOf[features[i]], weights[i]);
    }
    return matrix;
  }

  /**
   * Takes the noise out of some filters, in place. Those of one cell share a few maps and a few
   * time courses, as the two of a quadrature pair do, whereas noise spreads over all.
   *
   * @param noise the sum of all the weights' variances
   */
  void denoise(List<int[]> features, List<float[]> weights, double noise) {
    DMatrixRMaj[] matrices = new DMatrixRMaj[features.size()];
    Arrays.setAll(matrices, k -> matrix(features.get(k), weights.get(k)));
    int[] all = features.stream().flatMapToInt(Arrays::stream).toArray();
    double maps = Arrays.stream(all).map(this::pattern).distinct().count();
    double courses = Arrays.stream(all).map(this::function).distinct().count();
    // Marchenko and Pastur's largest eigenvalues of noise.
    DMatrixRMaj left =
        aboveNoise(
            matrices,
            false,
            noise * Math.pow(1 / Math.sqrt(maps) + 1 / Math.sqrt(matrices.length * courses), 2));
    DMatrixRMaj right =
        aboveNoise(
            matrices,
            true,
            noise * Math.pow(1 / Math.sqrt(courses) + 1 / Math.sqrt(matrices.length * maps), 2));
    for (int k = 0; k < matrices.length; k++) {
      DMatrixRMaj kept = Blas.times(left, Blas.times(matrices[k], right));
      for (int i = 0; i < features.get(k).length; i++) {
        weights.get(k)[i] =
            (float) kept.get(patternOf[features.get(k)[i]], functionOf[features.get(k)[i]]);
      }
    }
  }

  /** The projection on the axes along which some matrices have more power than noise would. */
  private static DMatrixRMaj aboveNoise(DMatrixRMaj[] matrices, boolean ofColumns, double noise) {
    DMatrixRMaj scatter = Blas.gram(matrices[0], ofColumns);
    Arrays.stream(matrices)
        .skip(1)
        .forEach(own -> CommonOps_DDRM.addEquals(scatter, Blas.gram(own, ofColumns)));
    return Blas.gram(Blas.eigen(scatter).scaled(power -> power > noise ? 1 : 0), true);
  }

  /** Weights on some features as few products of a map and a time course, the strongest first. */
  List<Product> products(int[] features, float[] weights) {
    DMatrixRMaj matrix =
        matrix(features, CellFrames.product(weights, CellFrames.pick(scales, features)));
    Eigen axes = Blas.eigen(Blas.gram(matrix, false));
    float[][] mixtures = Floats.rows(axes.vectors());
    float[][] courses =
        Floats.rows(Blas.times(Blas.times(axes.vectors(), matrix), Floats.matrix(functions)));
    double least = LOST * Arrays.stream(axes.values()).sum();
    return IntStream.range(0, mixtures.length)
        .filter(k -> axes.values()[k] > least)
        .mapToObj(k -> new Product(mixtures[k], courses[k]))
        .toList();
  }

  /** A mixture of the patterns, by input. */
  float[] map(float[] mixture) {
    return mixed(patterns, mixture);
  }

  /** The inputs under that map, along the whole sequence. */
  float[] seen(float[] mixture) {
    return mixed(seen, mixture);
  }

  static float[] mixed(float[][] rows, float[] weights) {
    float[] sum = new float[rows[0].length];
    FloatLoops.combine(sum, 0, rows, weights);
    return sum;
  }
}
