package org.retigraph.model.population;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.rate.PoissonGain;
import org.retigraph.model.rate.PopulationSpikes;

/**
 * How well rates predict spikes, in the frames that have a rate and were observed.
 *
 * @param all the cells' gains over their spikes, and the mean of the correlations that exist
 * @param cells in the recording's order
 * @param predicted the cells, ascending, that score above 0 bits and follow their rates more
 *     closely than chance explains
 */
public record PopulationScores(Score all, List<Score> cells, List<Integer> predicted) {
  /** Neighbouring frames go together, so chance is judged between this many stretches of time. */
  private static final int STRETCHES = 20;

  /** With fewer frames, the stretches are too short to show a correlation. */
  static final int FEWEST_FRAMES = 5 * STRETCHES;

  /** In standard errors. About 1 in 270 cells that ignore the movie reaches it. */
  private static final double LEAST_EVIDENCE = 3;

  /**
   * The scores of one cell, or of all.
   *
   * @param bitsPerSpike the gain in Poisson log-likelihood over the mean rate in training; NaN if
   *     there are no spikes here or in training
   * @param correlation with the mean count of the trials; NaN if that does not vary, and 0 if only
   *     the rate does not
   */
  public record Score(double bitsPerSpike, double correlation) {}

  public PopulationScores {
    cells = List.copyOf(cells);
    predicted = List.copyOf(predicted);
  }

  /** Takes the rates by cell and position in {@code rows}, and each cell's mean in training. */
  static PopulationScores of(
      float[][] rates, double[] means, PopulationSpikes spikes, int[] rows, boolean stills) {
    List<Score> cells = new ArrayList<>();
    List<Integer> predicted = new ArrayList<>();
    double allBits = 0;
    long allSpikes = 0;
    for (int cell = 0; cell < means.length; cell++) {
      if (means[cell] == 0) {
        cells.add(new Score(Double.NaN, Double.NaN));
        continue;
      }
      int[] counts = spikes.counts(cell, rows);
      int[] trials = spikes.trials(cell, rows);
      double bits = 0;
      long fired = 0;
      for (int i = 0; i < rows.length; i++) {
        bits += PoissonGain.bits(counts[i], trials[i], rates[cell][i], means[cell]);
        fired += counts[i];
      }
      Trace trace = Trace.of(rates[cell], counts, trials);
      cells.add(new Score(perSpike(bits, fired), trace.correlation(0, trace.rates.length)));
      if (bits > 0 && (stills ? trace.correlates() : trace.beatsChance())) {
        predicted.add(cell);
      }
      allBits += bits;
      allSpikes += fired;
    }
    double correlation =
        cells.stream()
            .mapToDouble(Score::correlation)
            .filter(Double::isFinite)
            .average()
            .orElse(Double.NaN);
    return new PopulationScores(
        new Score(perSpike(allBits, allSpikes), correlation), cells, predicted);
  }

  private static double perSpike(double bits, long spikes) {
    return spikes > 0 ? bits / spikes : Double.NaN;
  }

  /** A cell's rates and mean counts, in the frames in which it was observed. */
  private record Trace(double[] rates, double[] counts) {
    static Trace of(float[] rates, int[] counts, int[] trials) {
      int[] observed = IntStream.range(0, rates.length).filter(i -> trials[i] > 0).toArray();
      return new Trace(
          Arrays.stream(observed).mapToDouble(i -> rates[i]).toArray(),
          Arrays.stream(observed).mapToDouble(i -> (double) counts[i] / trials[i]).toArray());
    }

    double correlation(int from, int to) {
      double[] recorded = Dense.standardised(Arrays.copyOfRange(counts, from, to));
      return Dense.dot(recorded, recorded) > 0
          ? Dense.dot(recorded, Dense.standardised(Arrays.copyOfRange(rates, from, to)))
          : Double.NaN;
    }

    /** A t-test on the correlation, for frames that are independent. */
    boolean correlates() {
      double r = correlation(0, rates.length);
      return r * Math.sqrt((rates.length - 2) / (1 - r * r)) > LEAST_EVIDENCE;
    }

    /** A t-test on the correlations within the stretches, so that a slow drift does not count. */
    boolean beatsChance() {
      double[] within =
          IntStream.range(0, STRETCHES)
              .mapToDouble(s -> correlation(start(s), start(s + 1)))
              .map(own -> Double.isNaN(own) ? 0 : own)
              .toArray();
      double mean = Arrays.stream(within).sum() / STRETCHES;
      double squares = Arrays.stream(within).map(own -> (own - mean) * (own - mean)).sum();
      return mean > LEAST_EVIDENCE * Math.sqrt(squares / (STRETCHES - 1) / STRETCHES);
    }

    private int start(int stretch) {
      return (int) ((long) stretch * rates.length / STRETCHES);
    }
  }
}
