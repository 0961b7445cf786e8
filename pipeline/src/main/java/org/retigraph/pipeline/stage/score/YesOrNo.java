package org.retigraph.pipeline.stage.score;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.retigraph.model.data.ClassWeights;
import org.retigraph.model.data.Labels;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.tuning.Ranking;
import org.retigraph.pipeline.stage.group.Ceiling;
import org.retigraph.pipeline.stage.group.Firing;
import org.retigraph.pipeline.stage.group.Label;
import org.retigraph.pipeline.stage.group.Output;

/**
 * Scores how well firing was told from silence, by the balanced accuracy. Its events are those of
 * the rarer class.
 *
 * @param balanced whether models are trained to miss as often as they raise a false alarm
 */
record YesOrNo(boolean balanced) implements Likelihood {

  @Override
  public double constant(double mean) {
    return Math.copySign(1, 2 * mean - 1);
  }

  /** If classes are balanced, a score of 0 stands for the mean label. */
  @Override
  public double[] predictions(double[] estimates, Output output, int[] train) {
    Labels labels = ((Label) output).labels(train);
    double even = balanced && labels.vary() ? labels.mean() : 0.5;
    return Arrays.stream(estimates)
        .map(p -> Math.min(1, p))
        .map(p -> ClassWeights.contrast(p / even, (1 - p) / (1 - even)))
        .toArray();
  }

  /** The balanced error. */
  @Override
  public double loss(Output output, int frame, double score, double mean) {
    double p = output.value(frame);
    return score >= 0 ? (1 - p) / (1 - mean) : p / mean;
  }

  @Override
  public Tally tally(List<HeldOut> sets, Bootstrap bootstrap) {
    return () ->
        score(
            sums(sets, bootstrap, YesOrNo::outcomes),
            withinSets(sets, (set, weights) -> Ranking.of(set.predictions(), weights)),
            sets.stream().filter(set -> set.frames().length > 0).map(YesOrNo::draw).toList());
  }

  /** One frame's weights of firing, silence, hits and false alarms. */
  static double[] outcomes(HeldOut set, int i) {
    double p = set.recorded(i);
    return set.predicted(i) >= 0
        ? new double[] {p, 1 - p, p, 1 - p}
        : new double[] {p, 1 - p, 0, 0};
  }

  private static Score.Draw draw(HeldOut set) {
    double[] sums = new double[4];
    IntStream.range(0, set.frames().length)
        .forEach(i -> Dense.addScaled(sums, 1, outcomes(set, i)));
    ErrorRates rates = ErrorRates.of(sums);
    return set.draw(
        Map.of(
            Measure.BALANCED_ACCURACY, rates.balancedAccuracy(),
            Measure.ACCURACY, rates.accuracy(),
            Measure.MISSED, rates.missed(),
            Measure.FALSE_ALARM, rates.falseAlarm()));
  }

  @Override
  public Tally ceiling(List<HeldOut> sets, Bootstrap bootstrap) {
    Map<Output, Ceiling> known = new HashMap<>();
    Function<HeldOut, Ceiling> ceiling =
        set -> known.computeIfAbsent(set.output(), firing -> Ceiling.of((Firing) firing));
    StretchSums sums =
        sums(
            sets,
            bootstrap,
            (set, i) ->
                new double[] {
                  set.recorded(i),
                  1 - set.recorded(i),
                  ceiling.apply(set).hits()[set.frames()[i]],
                  ceiling.apply(set).falseAlarms()[set.frames()[i]]
                });
    return () ->
        score(
            sums,
            withinSets(sets, (set, weights) -> ranking(ceiling.apply(set), set.frames(), weights)),
            List.of());
  }

  /** A trial that fired and one that did not see different others, so each frame enters twice. */
  private static Ranking ranking(Ceiling ceiling, int[] frames, ClassWeights weights) {
    Function<Boolean, double[]> predicted =
        fired ->
            Arrays.stream(frames)
                .mapToDouble(frame -> ceiling.inOtherTrials(frame, fired))
                .toArray();
    double[] none = new double[frames.length];
    return Ranking.of(
        joined(predicted.apply(true), predicted.apply(false)),
        new ClassWeights(joined(weights.firing(), none), joined(none, weights.silent())));
  }

  private static Ranking withinSets(
      List<HeldOut> sets, BiFunction<HeldOut, ClassWeights, Ranking> ranking) {
    FoldWeights foldWeights = new FoldWeights(sets);
    return sets.stream()
        .map(set -> ranking.apply(set, foldWeights.weights(set)))
        .reduce(Ranking.NONE, Ranking::plus);
  }

  private static Score score(StretchSums tally, Ranking ranking, List<Score.Draw> draws) {
    StretchSums.Resamples resamples = tally.resample();
    return new Score(
        Measure.BALANCED_ACCURACY,
        resamples.estimate(sums -> ErrorRates.of(sums).balancedAccuracy()).within(0, 1),
        Map.of(
            Measure.ACCURACY, Interval.of(ErrorRates.of(resamples.whole()).accuracy()),
            Measure.MISSED,
                resamples.estimate(sums -> ErrorRates.of(sums).missed()).within(0, 1).interval(),
            Measure.FALSE_ALARM,
                resamples
                    .estimate(sums -> ErrorRates.of(sums).falseAlarm())
                    .within(0, 1)
                    .interval(),
            Measure.AUC, Interval.of(ranking.pairs() > 0 ? ranking.auc() : Double.NaN)),
        Math.min(tally.spread(0), tally.spread(1)),
        Optional.of(tally.total(YesOrNo::covariance)),
        draws);
  }

  /** From the weights of firing, silence, hits and false alarms. */
  private static double covariance(double[] sums) {
    double frames = sums[0] + sums[1];
    return frames > 0 ? (sums[2] * sums[1] - sums[3] * sums[0]) / frames : 0;
  }

  private static StretchSums sums(
      List<HeldOut> sets, Bootstrap bootstrap, BiFunction<HeldOut, Integer, double[]> numbers) {
    StretchSums tally = new StretchSums(bootstrap, 4);
    FoldWeights foldWeights = new FoldWeights(sets);
    for (HeldOut set : sets) {
      double[] factors = foldWeights.factors(set);
      for (int i = 0; i < set.frames().length; i++) {
        // The numbers alternate between firing and silence.
        double[] own = numbers.apply(set, i);
        Arrays.setAll(own, k -> own[k] * factors[k % 2]);
        Dense.addScaled(tally.ofStretch(set.stretch(i)), 1, own);
      }
    }
    return tally;
  }

  private static double[] joined(double[] first, double[] second) {
    return DoubleStream.concat(Arrays.stream(first), Arrays.stream(second)).toArray();
  }
}
