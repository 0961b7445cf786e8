package org.retigraph.pipeline.stage.atlas;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.rate.atlas.Polarity;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.input.spikes.SpikeCounts;

/**
 * Simulated cells of four types, each of which sums rectified subunits under a Gaussian, and a
 * movie whose pixels are correlated in space and time.
 *
 * @param movie by frame, row and column
 */
record SubunitRetina(
    int frames, int height, int width, double[] movie, List<Cell> cells, SpikeCounts spikes) {
  static final double HERTZ = 20;

  /** The correlation of neighbouring pixels, and that of successive frames. */
  private static final double ACROSS = 0.6;

  private static final double ALONG = 0.5;

  /** In pixels and frames. */
  record Cell(
      int type, Polarity polarity, double row, double column, double sigma, double latency) {}

  private static final List<Cell> TYPES =
      List.of(
          new Cell(0, Polarity.OFF, 0, 0, 1.2, 2),
          new Cell(1, Polarity.OFF, 0, 0, 1.8, 4),
          new Cell(2, Polarity.ON, 0, 0, 1.5, 3),
          new Cell(3, Polarity.ON_OFF, 0, 0, 1.4, 2.5));

  static SubunitRetina of(int frames, int height, int width, int count, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    double[] movie = Dense.gaussian(frames, height * width, random).data;
    correlate(movie, 1, width, ACROSS);
    correlate(movie, width, height, ACROSS);
    correlate(movie, height * width, frames, ALONG);
    List<Cell> cells = new ArrayList<>();
    short[][] counts = new short[count][];
    for (int k = 0; k < count; k++) {
      Cell type = TYPES.get(k % TYPES.size());
      Cell cell =
          new Cell(
              type.type,
              type.polarity,
              random.nextDouble(2.5, height - 3.5),
              random.nextDouble(2.5, width - 3.5),
              type.sigma * random.nextDouble(0.93, 1.07),
              type.latency * random.nextDouble(0.95, 1.05));
      cells.add(cell);
      counts[k] = fire(drive(cell, movie, height, width), random);
    }
    return new SubunitRetina(
        frames, height, width, movie, cells, SpikeCounts.numbered(new short[][][] {counts}));
  }

  /** Lets each value keep a share of the one before it along an axis, at a variance of 1. */
  private static void correlate(double[] values, int stride, int length, double kept) {
    for (int at = 0; at < values.length; at++) {
      if (at / stride % length > 0) {
        values[at] = kept * values[at - stride] + Math.sqrt(1 - kept * kept) * values[at];
      }
    }
  }

  private static double[] drive(Cell cell, double[] movie, int height, int width) {
    double[] course = new double[13];
    Arrays.setAll(course, lag -> lobe(lag / cell.latency) - 0.4 * lobe(lag / (2.2 * cell.latency)));
    int pixels = height * width;
    double[] drive = new double[movie.length / pixels];
    for (int pixel = 0; pixel < pixels; pixel++) {
      double distance =
          Math.hypot(Math.floorDiv(pixel, width) - cell.row, pixel % width - cell.column)
              / cell.sigma;
      double weight = Math.exp(-distance * distance / 2);
      for (int t = course.length; distance < 3.5 && t < drive.length; t++) {
        double seen = 0;
        for (int lag = 0; lag < course.length; lag++) {
          seen += course[lag] * movie[(t - lag) * pixels + pixel];
        }
        double on = cell.polarity == Polarity.OFF ? 0 : Math.max(0, seen);
        double off = cell.polarity == Polarity.ON ? 0 : Math.max(0, -seen);
        drive[t] += weight * (on + off);
      }
    }
    return drive;
  }

  /** A bump that peaks at 1. */
  private static double lobe(double x) {
    return Math.pow(x * Math.exp(1 - x), 6);
  }

  private static short[] fire(double[] drive, SplittableRandom random) {
    double[] unit = Dense.standardised(drive);
    short[] counts = new short[drive.length];
    for (int t = 0; t < counts.length; t++) {
      double rate =
          0.01 + 0.5 * Math.log1p(Math.exp(3 * (unit[t] * Math.sqrt(drive.length) - 0.7)));
      for (double wait = random.nextExponential(); wait < rate; wait += random.nextExponential()) {
        counts[t]++;
      }
    }
    return counts;
  }

  /** Writes the recording, and returns the experiment of its rates. */
  Experiment experiment(Path folder) {
    return Recordings.experiment(
            List.of(
                "--movie",
                Recordings.npy(folder.resolve("movie.npy"), movie, frames, height, width),
                "--spikes",
                Recordings.spikes(folder, spikes)))
        .with("rate", Integer.toString((int) HERTZ))
        .with("target", "rates")
        .with("protocol.folds", "2");
  }
}
