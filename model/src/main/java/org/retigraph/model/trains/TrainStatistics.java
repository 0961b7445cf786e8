package org.retigraph.model.trains;

import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.FloatLoops;

/**
 * The statistics by which sampled spike trains are set against recorded ones. Noise is a count in
 * about 67 ms less its mean over the trials. With a single trial it is the count less the rate, and
 * then includes the rate's errors. A number that the trains do not give is NaN.
 */
public final class TrainStatistics {
  private static final double WINDOW_SECONDS = 0.067;
  private static final double TOGETHER_SECONDS = 0.02;

  private final Bins bins;
  private final List<Stretch> trials;
  private final int cells;

  /** By cell, and by trial and window. It is 0 where a cell was not observed. */
  private final float[][] noise;

  /** By cell, its spikes in the windows that have a noise. */
  private final double[] counted;

  /** Takes trials of the same frames. */
  public TrainStatistics(Bins bins, List<Stretch> trials) {
    this.bins = bins;
    this.trials = List.copyOf(trials);
    cells = trials.get(0).spikes().length;
    trials.forEach(trial -> trial.require(cells, bins));
    counted = new double[cells];
    noise = new float[cells][];
    Arrays.setAll(noise, this::noise);
  }

  /** The length of the windows of noise. */
  public double windowMilliseconds() {
    return 1000 * bins.frames(WINDOW_SECONDS) / bins.hertz();
  }

  /** The length of those in which cells count as firing together. */
  public double togetherMilliseconds() {
    return 1000 * bins.frames(TOGETHER_SECONDS) / bins.hertz();
  }

  /** In whole windows of some frames; -1 where the cell was not observed throughout. */
  private int[] counts(Stretch trial, int cell, int frames) {
    int[] counts = new int[trial.frames() / frames];
    Arrays.stream(trial.spikes()[cell])
        .map(bin -> bin / bins.perFrame() / frames)
        .filter(window -> window < counts.length)
        .forEach(window -> counts[window]++);
    trial.missing()[cell].stream()
        .map(frame -> frame / frames)
        .filter(window -> window < counts.length)
        .forEach(window -> counts[window] = -1);
    return counts;
  }

  private float[] noise(int cell) {
    int frames = bins.frames(WINDOW_SECONDS);
    int[][] counts = trials.stream().map(own -> counts(own, cell, frames)).toArray(int[][]::new);
    int windows = counts[0].length;
    float[] own = new float[counts.length * windows];
    for (int window : Rows.all(windows)) {
      IntSummaryStatistics seen =
          Arrays.stream(counts)
              .mapToInt(one -> one[window])
              .filter(n -> n >= 0)
              .summaryStatistics();
      double expected = seen.getAverage();
      // A mean that includes the trial itself takes a part of its noise away.
      double factor = Math.sqrt(seen.getCount() / (seen.getCount() - 1.0));
      if (counts.length == 1) {
        float[] rates = trials.get(0).rates()[cell];
        expected =
            FloatLoops.sum(Arrays.copyOfRange(rates, window * frames, (window + 1) * frames));
        factor = 1;
      }
      for (int trial = 0; trial < counts.length && Double.isFinite(factor); trial++) {
        if (counts[trial][window] >= 0) {
          own[trial * windows + window] = (float) (factor * (counts[trial][window] - expected));
          counted[cell] += counts[trial][window];
        }
      }
    }
    return own;
  }

  /** A cell's spikes in all trials. */
  public long spikes(int cell) {
    return trials.stream().mapToLong(trial -> trial.spikes()[cell].length).sum();
  }

  /** The variance of a cell's noise over its mean count. */
  public double fano(int cell) {
    return counted[cell] > 0
        ? FloatLoops.dot(noise[cell], noise[cell]) / counted[cell]
        : Double.NaN;
  }

  /** The correlation of two cells' noise. */
  public double correlation(int first, int second) {
    double scale = Math.sqrt(fano(first) * counted[first] * fano(second) * counted[second]);
    return scale > 0 ? FloatLoops.dot(noise[first], noise[second]) / scale : Double.NaN;
  }

  /** Of all cells' intervals between spikes, the share that lasts 0, 1 and up to so many bins. */
  public double[] intervals(int longest) {
    double[] counts = new double[longest + 1];
    long all = 0;
    for (Stretch trial : trials) {
      for (int[] own : trial.spikes()) {
        for (int i = 1; i < own.length; i++, all++) {
          if (own[i] - own[i - 1] <= longest) {
            counts[own[i] - own[i - 1]]++;
          }
        }
      }
    }
    return shares(counts, (double) all);
  }

  /** One cell's spikes a second, from so many bins before another's spikes to so many after. */
  public double[] correlogram(int reference, int cell, int reach) {
    double[] counts = new double[2 * reach + 1];
    for (Stretch trial : trials) {
      int[] own = trial.spikes()[cell];
      int first = 0;
      for (int bin : trial.spikes()[reference]) {
        while (first < own.length && own[first] < bin - reach) {
          first++;
        }
        for (int i = first; i < own.length && own[i] <= bin + reach; i++) {
          counts[own[i] - bin + reach]++;
        }
      }
    }
    return shares(counts, spikes(reference) * bins.milliseconds() / 1000);
  }

  /** The share of short windows in which 0, 1 and up to all of the cells fire. */
  public double[] together() {
    int frames = bins.frames(TOGETHER_SECONDS);
    double[] windows = new double[cells + 1];
    for (Stretch trial : trials) {
      int[] firing = new int[trial.frames() / frames];
      for (int cell = 0; cell < cells; cell++) {
        int[] own = counts(trial, cell, frames);
        Arrays.setAll(firing, window -> firing[window] + (own[window] > 0 ? 1 : 0));
      }
      Arrays.stream(firing).forEach(count -> windows[count]++);
    }
    return shares(windows, Arrays.stream(windows).sum());
  }

  private static double[] shares(double[] counts, double whole) {
    return Arrays.stream(counts).map(count -> whole > 0 ? count / whole : Double.NaN).toArray();
  }
}
