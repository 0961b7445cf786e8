package org.retigraph.model.rate;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.retigraph.model.rate.fit.NetworkProvider;
import org.retigraph.model.rate.fit.RateSettings;

/**
 * Simulated cells of several kinds under one white noise, and {@code anchor} fitted to them once.
 */
public final class MixedRetina {
  public static final int SIDE = 16;
  public static final double CENTRE = 7.5;
  public static final double SIGMA = 1.1;
  public static final double LARGE_SIGMA = 3;

  /** The cells before these are plain. */
  public static final int SURROUND = 8;

  public static final int MOTION = 9;
  public static final int SUPPRESSED = 10;
  public static final int LARGE = 11;
  public static final int SLOW = 12;
  public static final int ADAPTING = 13;

  private static final int FRAMES = 20_000;

  /**
   * The stripes that the motion cell prefers drift downwards: pixels and frames of their period.
   */
  private static final double PERIOD = 6;

  public static final Recording RECORDING = record();
  public static final RateModel MODEL =
      new NetworkProvider.Anchor()
          .create(RateSettings.DEFAULT)
          .train(RECORDING.examples(), 1, share -> {})
          .model();

  private MixedRetina() {}

  private static Recording record() {
    SplittableRandom random = new SplittableRandom(5);
    float[][] movie = Recording.noise(FRAMES, SIDE * SIDE, random);
    return Recording.of(movie, FeatureLayout.pixels(1, SIDE, SIDE), random, rates(movie));
  }

  /** The true rates under any looped movie, by cell and frame. */
  public static double[][] rates(float[][] movie) {
    double[][] rates = new double[ADAPTING + 1][];
    for (int cell = 0; cell < SURROUND; cell++) {
      double sign = 1 - cell % 2 * 2;
      double[] field = Recording.field(SIDE, SIDE, 4 + cell, 4 + cell * 3 % 8, SIGMA);
      rates[cell] = Recording.rectified(Recording.drive(movie, map(i -> sign * field[i])));
    }
    double[] centre = bell(SIGMA);
    double[] wide = bell(3 * SIGMA);
    double[] drive = Recording.drive(movie, centre);
    rates[SURROUND] =
        Recording.rectified(Recording.drive(movie, map(i -> centre[i] - 0.27 * wide[i])));
    rates[MOTION] = motionEnergy(movie);
    rates[SUPPRESSED] = Arrays.stream(drive).map(x -> Math.exp(-x * x)).toArray();
    rates[LARGE] = Recording.rectified(Recording.drive(movie, bell(LARGE_SIGMA)));
    rates[SLOW] =
        Recording.rectified(
            filtered(movie, centre, 20, lag -> 0.33 * Math.sin(Math.PI * lag / 10)));
    double energy = 1;
    for (int t = 0; t < drive.length; t++) {
      energy += (drive[t] * drive[t] - energy) / 12;
      drive[t] /= Math.sqrt(0.1 + energy);
    }
    rates[ADAPTING] = Recording.rectified(drive);
    return rates;
  }

  private static double[] bell(double sigma) {
    return Recording.field(SIDE, SIDE, CENTRE, CENTRE, sigma);
  }

  private static double[] map(IntToDoubleFunction weight) {
    return IntStream.range(0, SIDE * SIDE).mapToDouble(weight).toArray();
  }

  private static double[] filtered(
      float[][] movie, double[] field, int lags, IntToDoubleFunction course) {
    double[] drive = new double[movie.length];
    double[] weights = IntStream.range(0, lags).mapToDouble(course).toArray();
    for (int t = 0; t < movie.length; t++) {
      double seen = 0;
      for (int i = 0; i < field.length; i++) {
        seen += field[i] * movie[t][i];
      }
      for (int lag = 0; lag < lags; lag++) {
        drive[(t + lag) % movie.length] += weights[lag] * seen;
      }
    }
    return drive;
  }

  private static double[] motionEnergy(float[][] movie) {
    double step = 2 * Math.PI / PERIOD;
    double[] envelope = bell(1.9);
    double[][] parts = new double[4][];
    for (int k = 0; k < parts.length; k++) {
      double across = k / 2 == 0 ? 0 : Math.PI / 2;
      double along = k % 2 * Math.PI / 2;
      parts[k] =
          filtered(
              movie,
              map(i -> envelope[i] * Math.cos(step * Math.floorDiv(i, SIDE) - across)),
              6,
              lag -> 0.6 * Math.sin(Math.PI * lag / 6) * Math.cos(step * lag - along));
    }
    return IntStream.range(0, movie.length)
        .mapToDouble(
            t ->
                0.6
                    * (Math.pow(parts[0][t] - parts[3][t], 2)
                        + Math.pow(parts[1][t] + parts[2][t], 2)))
        .toArray();
  }
}
