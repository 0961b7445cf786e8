package org.retigraph.pipeline.stage.score;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.retigraph.model.data.ClassWeights;
import org.retigraph.model.tuning.Ranking;
import org.retigraph.pipeline.stage.group.Ceiling;
import org.retigraph.pipeline.stage.group.Firing;
import org.retigraph.pipeline.stage.group.Response;

/**
 * How well firing was told from silence.
 *
 * @param headline the balanced accuracy
 * @param auc from pairs of frames in one test set, since two folds' models score on different
 *     scales
 * @param events the separate stretches of time, in effect, that hold the rarer class
 */
public record ClassificationScore(
    Estimate headline,
    Interval missed,
    Interval falseAlarm,
    double accuracy,
    double auc,
    double events,
    Optional<Estimate> withinStretches)
    implements Score {
  @Override
  public double chance() {
    return 0.5;
  }

  static ClassificationScore of(List<HeldOut> sets, Bootstrap bootstrap) {
    return of(
        tally(sets, bootstrap, HeldOut::outcomes),
        withinSets(sets, (set, weights) -> Ranking.of(set.scores(), weights)));
  }

  static ClassificationScore ofCeiling(List<HeldOut> sets, Bootstrap bootstrap) {
    Map<Response, Ceiling> known = new HashMap<>();
    Function<HeldOut, Ceiling> ceiling =
        set -> known.computeIfAbsent(set.response(), response -> Ceiling.of((Firing) response));
    StretchSums sums =
        tally(
            sets,
            bootstrap,
            (set, i) ->
                new double[] {
                  set.label(i),
                  1 - set.label(i),
                  ceiling.apply(set).hits()[set.frames()[i]],
                  ceiling.apply(set).falseAlarms()[set.frames()[i]]
                });
    return of(
        sums,
        withinSets(sets, (set, weights) -> ranking(ceiling.apply(set), set.frames(), weights)));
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

  private static ClassificationScore of(StretchSums tally, Ranking ranking) {
    StretchSums.Resamples resamples = tally.resample();
    return new ClassificationScore(
        resamples.estimate(sums -> ErrorRates.of(sums).balancedAccuracy()).within(0, 1),
        resamples.estimate(sums -> ErrorRates.of(sums).missed()).within(0, 1).interval(),
        resamples.estimate(sums -> ErrorRates.of(sums).falseAlarm()).within(0, 1).interval(),
        ErrorRates.of(resamples.whole()).accuracy(),
        ranking.pairs() > 0 ? ranking.auc() : Double.NaN,
        Math.min(tally.spread(0), tally.spread(1)),
        Optional.of(tally.total(ClassificationScore::covariance)));
  }

  /** From the weights of firing, silence, hits and false alarms. */
  private static double covariance(double[] sums) {
    double frames = sums[0] + sums[1];
    return frames > 0 ? (sums[2] * sums[1] - sums[3] * sums[0]) / frames : 0;
  }

  private static StretchSums tally(
      List<HeldOut> sets, Bootstrap bootstrap, BiFunction<HeldOut, Integer, double[]> numbers) {
    StretchSums tally = new StretchSums(bootstrap, 4);
    FoldWeights foldWeights = new FoldWeights(sets);
    for (HeldOut set : sets) {
      double[] factors = foldWeights.factors(set);
      for (int i = 0; i < set.frames().length; i++) {
        // The numbers alternate between firing and silence.
        double[] own = numbers.apply(set, i);
        Arrays.setAll(own, k -> own[k] * factors[k % 2]);
        tally.add(set.frames()[i], set.fold(), own);
      }
    }
    return tally;
  }

  private static double[] joined(double[] first, double[] second) {
    return DoubleStream.concat(Arrays.stream(first), Arrays.stream(second)).toArray();
  }
}
