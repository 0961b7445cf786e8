package org.retigraph.pipeline.analysis;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.distribution.continuous.TDistribution;
import org.retigraph.model.data.Parallel;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.input.spikes.TrialSpikes;
import org.retigraph.pipeline.input.spikes.TrialSpikes.Trial;
import org.retigraph.pipeline.stage.score.Interval;
import org.retigraph.pipeline.util.RunLog;

/**
 * How each cell's firing depends on the condition of a trial, measured without a model. A trial's
 * response is its spikes over its length, and nothing is taken away for spontaneous firing.
 *
 * @param angles empty if the condition is no angle
 * @param bin in seconds: that in which the quality index counts spikes
 */
public record MeasuredTuning(
    TrialSpikes spikes, Optional<Angles> angles, double bin, List<Cell> cells) {
  /** In seconds. Short trials get shorter bins, so that they have {@code FEWEST_BINS}. */
  private static final double BIN = 0.05;

  private static final int FEWEST_BINS = 10;

  /**
   * A value with fewer trials than this share of the lower median has no part in the quality index.
   */
  private static final double FEWEST_TRIALS = 0.75;

  /**
   * One cell's tuning. What cannot be measured is NaN.
   *
   * @param rates for each value, the mean over trials in spikes a second, with its 95 % interval
   * @param directionIndex the length of the rates' vector sum over their plain sum
   * @param preferredDirection that sum's angle, in degrees and in the sense of the table's own
   * @param orientationIndex as the direction index, with the angles doubled
   * @param directionP how often the direction index is as high when the trials are shuffled
   * @param qualityIndex the variance of the mean response over the mean of the repeats' variances
   *     (Baden et al. 2016), where repeat k is the k-th trial of each value, end to end
   * @param qualityRepeats the number of those repeats
   */
  public record Cell(
      String id,
      List<Interval> rates,
      double directionIndex,
      double preferredDirection,
      double orientationIndex,
      double directionP,
      double qualityIndex,
      int qualityRepeats) {
    public Cell {
      rates = List.copyOf(rates);
    }
  }

  public MeasuredTuning {
    cells = List.copyOf(cells);
  }

  /** Every cell meets the same shuffles, so its p-value does not depend on the other cells. */
  public static MeasuredTuning of(TrialSpikes spikes, long seed, Resources resources) {
    Optional<Angles> angles = Angles.of(spikes.column(), spikes.values());
    double[] lengths = spikes.trials().stream().mapToDouble(Trial::length).sorted().toArray();
    double bin = Math.min(BIN, lengths[lengths.length / 2] / FEWEST_BINS);
    List<Cell> cells =
        Parallel.map(
            IntStream.range(0, spikes.cells().size()).boxed().toList(),
            resources.threads(),
            cell -> measure(spikes, cell, angles, bin, seed));
    MeasuredTuning tuning = new MeasuredTuning(spikes, angles, bin, cells);
    tuning.explainGaps(resources.log());
    return tuning;
  }

  /** A condition's value as a number, or NaN. */
  public static double number(String value) {
    return value.matches("[+-]?(\\d+[.,]?\\d*|[.,]\\d+)([eE][+-]?\\d{1,2})?")
        ? Double.parseDouble(value.replace(',', '.'))
        : Double.NaN;
  }

  /**
   * A cell's PSTH for one value, in spikes a second. Each bin is the mean of the trials that last
   * through it.
   *
   * @param width of a bin, in seconds
   */
  public double[] psth(int cell, int value, double width) {
    List<double[]> counts =
        spikes.observed(cell, value).stream().map(trial -> trial.counts(cell, width)).toList();
    return Arrays.stream(mean(counts)).map(count -> count / width).toArray();
  }

  private static Cell measure(
      TrialSpikes spikes, int cell, Optional<Angles> angles, double bin, long seed) {
    List<List<Trial>> byValue =
        IntStream.range(0, spikes.values().size())
            .mapToObj(value -> spikes.observed(cell, value))
            .toList();
    List<Trial> all = byValue.stream().flatMap(List::stream).toList();
    int[] values = all.stream().mapToInt(Trial::value).toArray();
    Angles.Indices indices =
        angles.map(own -> own.indices(values, rates(all, cell), seed)).orElse(Angles.Indices.NONE);
    List<List<Trial>> repeated = repeated(byValue);
    return new Cell(
        spikes.cells().get(cell),
        byValue.stream().map(trials -> interval(rates(trials, cell))).toList(),
        indices.direction(),
        indices.preferred(),
        indices.orientation(),
        indices.p(),
        quality(repeated, cell, bin),
        repeats(repeated));
  }

  private static double[] rates(List<Trial> trials, int cell) {
    return trials.stream().mapToDouble(trial -> trial.rate(cell)).toArray();
  }

  /** Student's interval of the mean. No rate is below 0. */
  private static Interval interval(double[] rates) {
    double mean = Arrays.stream(rates).average().orElse(Double.NaN);
    int freedom = rates.length - 1;
    if (freedom < 1) {
      return new Interval(mean, Double.NaN, Double.NaN);
    }
    double t = new TDistribution(freedom).inverseCumulativeProbability(0.975);
    double half = t * Math.sqrt(variance(rates) / freedom);
    return new Interval(mean, Math.max(0, mean - half), mean + half);
  }

  /**
   * The values that were shown about as often as most. Noise has a higher index in fewer repeats,
   * so a rare value must not set their number.
   */
  private static List<List<Trial>> repeated(List<List<Trial>> byValue) {
    int[] counts = byValue.stream().mapToInt(List::size).sorted().toArray();
    double fewest = Math.max(2, FEWEST_TRIALS * counts[(counts.length - 1) / 2]);
    return byValue.stream().filter(trials -> trials.size() >= fewest).toList();
  }

  private static int repeats(List<List<Trial>> byValue) {
    return byValue.stream().mapToInt(List::size).min().orElse(0);
  }

  /** There are as many repeats as every value has, and each value lasts as its shortest trial. */
  private static double quality(List<List<Trial>> byValue, int cell, double bin) {
    int count = repeats(byValue);
    List<DoubleStream.Builder> joined =
        Stream.generate(DoubleStream::builder).limit(count).toList();
    for (List<Trial> trials : byValue) {
      List<double[]> counts =
          trials.stream().limit(count).map(own -> own.counts(cell, bin)).toList();
      int bins = counts.stream().mapToInt(own -> own.length).min().orElseThrow();
      for (int k = 0; k < count; k++) {
        Arrays.stream(counts.get(k), 0, bins).forEach(joined.get(k));
      }
    }
    List<double[]> repeats = joined.stream().map(own -> own.build().toArray()).toList();
    return variance(mean(repeats))
        / repeats.stream().mapToDouble(MeasuredTuning::variance).average().orElse(Double.NaN);
  }

  /** At each place, the mean of the series that reach it. */
  private static double[] mean(List<double[]> series) {
    double[] sums = new double[series.stream().mapToInt(own -> own.length).max().orElse(0)];
    int[] counts = new int[sums.length];
    for (double[] own : series) {
      for (int at = 0; at < own.length; at++) {
        sums[at] += own[at];
        counts[at]++;
      }
    }
    Arrays.setAll(sums, at -> sums[at] / counts[at]);
    return sums;
  }

  private static double variance(double[] values) {
    double mean = Arrays.stream(values).average().orElse(Double.NaN);
    return Arrays.stream(values).map(own -> (own - mean) * (own - mean)).sum() / values.length;
  }

  /** Gives the reason for each number that stays empty. */
  private void explainGaps(RunLog log) {
    List<List<Trial>> byValue =
        IntStream.range(0, spikes.values().size())
            .mapToObj(
                value -> spikes.trials().stream().filter(own -> own.value() == value).toList())
            .toList();
    List<List<Trial>> repeated = repeated(byValue);
    List<String> rare =
        IntStream.range(0, byValue.size())
            .filter(value -> !repeated.contains(byValue.get(value)))
            .mapToObj(spikes.values()::get)
            .toList();
    if (!rare.isEmpty()) {
      log.leftOut(
          spikes.column()
              + " "
              + String.join(", ", rare)
              + " from the quality index, for too few trials");
    }
    angles
        .filter(own -> !own.coverDirections() || !own.coverOrientations())
        .ifPresent(
            own ->
                log.note(
                    "There is no "
                        + (own.coverDirections()
                            ? "orientation"
                            : own.coverOrientations() ? "direction" : "direction or orientation")
                        + " index: the values of "
                        + spikes.column()
                        + " are not spread evenly enough around the circle, so a cell without"
                        + " tuning would get one."
                        + (own.coverDirections() || own.coverOrientations()
                            ? ""
                            : " Give degrees, or end the column's name in _rad for radians.")));
    long silent =
        cells.stream()
            .filter(cell -> cell.rates.stream().noneMatch(rate -> rate.value() > 0))
            .count();
    if (silent > 0) {
      log.note(
          silent
              + (silent == 1 ? " cell" : " cells")
              + " fired in no trial, and so got no indices.");
    }
    if (cells.stream()
        .flatMap(cell -> cell.rates.stream())
        .anyMatch(rate -> Double.isNaN(rate.low()))) {
      log.note(
          "A value of "
              + spikes.column()
              + " at which a cell was observed only once has no interval, and no part in the"
              + " quality index. One at which it was never observed has no rate, and leaves the"
              + " cell without indices of direction and orientation.");
    }
  }
}
