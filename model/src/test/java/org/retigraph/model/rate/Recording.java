package org.retigraph.model.rate;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.rate.input.FrameSequence;
import org.retigraph.model.rate.input.LagBins;
import org.retigraph.model.rate.input.Past;
import org.retigraph.model.rate.input.Responses;
import org.retigraph.model.rate.input.TrainingFrames;
import org.retigraph.model.tuning.Splitter;

/**
 * A simulated recording of a looped movie. Its first three quarters are for training.
 *
 * @param movie by frame and feature
 * @param truth the true rates, by cell and frame, as are the counts and trials
 */
public record Recording(
    float[][] movie, FeatureLayout layout, double[][] truth, int[][] allCounts, int[][] allTrials)
    implements PopulationSpikes {
  /** It makes the default look-back 6 frames. */
  public static final OptionalDouble HERTZ = OptionalDouble.of(10);

  public static final int LOOKBACK = 6;

  private static final double[] COURSE = {0, 0.8, 0.3, -0.45, -0.25};

  /** Standard normal values. */
  public static float[][] noise(int rows, int columns, SplittableRandom random) {
    float[][] values = new float[rows][columns];
    for (float[] row : values) {
      for (int i = 0; i < columns; i++) {
        row[i] = (float) random.nextGaussian();
      }
    }
    return values;
  }

  /** A Gaussian field on one plane of a frame, of length 1. */
  public static double[] field(int height, int width, double row, double column, double sigma) {
    double[] field =
        IntStream.range(0, height * width)
            .mapToDouble(i -> Math.hypot(Math.floorDiv(i, width) - row, i % width - column) / sigma)
            .map(distance -> Math.exp(-distance * distance / 2))
            .toArray();
    double length = Math.sqrt(Arrays.stream(field).map(w -> w * w).sum());
    return Arrays.stream(field).map(w -> w / length).toArray();
  }

  /** A movie through a field and a biphasic time course; of variance about 1 for white noise. */
  public static double[] drive(float[][] movie, double[] field) {
    double[] drive = new double[movie.length];
    for (int t = 0; t < movie.length; t++) {
      double seen = 0;
      for (int i = 0; i < field.length; i++) {
        seen += field[i] * movie[t][i];
      }
      for (int lag = 0; lag < COURSE.length; lag++) {
        drive[(t + lag) % movie.length] += COURSE[lag] * seen;
      }
    }
    return drive;
  }

  /** The rates of a cell that fires when its drive is above a threshold. */
  public static double[] rectified(double[] drive) {
    return Arrays.stream(drive).map(x -> 0.4 * Math.log1p(Math.exp(3 * x - 1.5))).toArray();
  }

  /** Draws one trial of Poisson spikes. */
  public static Recording of(
      float[][] movie, FeatureLayout layout, SplittableRandom random, double[]... rates) {
    int[][] counts = new int[rates.length][movie.length];
    int[][] trials = new int[rates.length][movie.length];
    for (int cell = 0; cell < rates.length; cell++) {
      Arrays.fill(trials[cell], 1);
      for (int t = 0; t < movie.length; t++) {
        counts[cell][t] = poisson(rates[cell][t], random);
      }
    }
    return new Recording(movie, layout, rates, counts, trials);
  }

  /** Two cells that fire at random. Each seventh frame is left out, and one cell missed some. */
  public static TrainingFrames trainingFrames(
      int count, LagBins lags, double rate, SplittableRandom random) {
    FrameSequence sequence =
        new FrameSequence(
            List.of(Vectors.of(new float[count][1])), Rows.all(count), Past.of(lags.lookback()));
    float[][] counts = new float[2][sequence.length()];
    float[][] trials = new float[2][sequence.length()];
    for (int cell = 0; cell < counts.length; cell++) {
      for (int at : sequence.positions()) {
        trials[cell][at] = cell == 1 && at % 100 < 20 ? 0 : 1;
        counts[cell][at] = trials[cell][at] * poisson(rate, random);
      }
    }
    int[] positions = Arrays.stream(sequence.positions()).filter(at -> at % 7 > 0).toArray();
    return new TrainingFrames(sequence, lags, new Responses(counts, trials), positions);
  }

  public static int poisson(double mean, SplittableRandom random) {
    int count = 0;
    for (double time = random.nextExponential(); time < mean; time += random.nextExponential()) {
      count++;
    }
    return count;
  }

  /** OFF and ON cells in turn, under white noise of 5 x 6 pixels. */
  public static Recording checkerboard(int cells, int frames) {
    SplittableRandom random = new SplittableRandom(1);
    float[][] movie = noise(frames, 30, random);
    double[][] rates = new double[cells][];
    for (int cell = 0; cell < cells; cell++) {
      double sign = cell % 2 == 0 ? -1 : 1;
      double[] field = field(5, 6, random.nextDouble(1, 3), random.nextDouble(1, 4), 0.8);
      rates[cell] = rectified(drive(movie, Arrays.stream(field).map(w -> sign * w).toArray()));
    }
    return of(movie, FeatureLayout.pixels(1, 5, 6), random, rates);
  }

  public List<Vectors> stimuli() {
    return List.of(Vectors.of(movie));
  }

  public int[] trainingRows() {
    return IntStream.range(LOOKBACK, movie.length * 3 / 4 - LOOKBACK).toArray();
  }

  public int[] testRows() {
    return IntStream.range(movie.length * 3 / 4, movie.length).toArray();
  }

  public RateExamples examples() {
    return examples(stimuli(), trainingRows());
  }

  public RateExamples examples(List<Vectors> stimuli, int[] rows) {
    Splitter splitter = Splitter.blocked(LOOKBACK);
    return new RateExamples(stimuli, layout, HERTZ, rows, this, Rows.asDoubles(rows), splitter);
  }

  /** The correlation of a model's rates for one cell with the true ones, on the test rows. */
  public double correlation(RateModel model, int cell) {
    int[] rows = testRows();
    float[] rates = model.rates(stimuli(), rows)[cell];
    double[] a = centred(rows.length, i -> rates[i]);
    double[] b = centred(rows.length, i -> truth[cell][rows[i]]);
    return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
  }

  private static double[] centred(int count, IntToDoubleFunction value) {
    double mean = IntStream.range(0, count).mapToDouble(value).average().orElseThrow();
    return IntStream.range(0, count).mapToDouble(i -> value.applyAsDouble(i) - mean).toArray();
  }

  private static double dot(double[] a, double[] b) {
    return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
  }

  @Override
  public int cells() {
    return allCounts.length;
  }

  @Override
  public int[] counts(int cell, int[] rows) {
    return Rows.pick(allCounts[cell], rows);
  }

  @Override
  public int[] trials(int cell, int[] rows) {
    return Rows.pick(allTrials[cell], rows);
  }
}
