package org.retigraph.pipeline.score;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.retigraph.model.data.ClassWeights;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Rows;
import org.retigraph.model.tuning.Ranking;
import org.retigraph.pipeline.response.Response;

/**
 * How well pooled held-out scores predicted a target.
 *
 * @param headline the balanced accuracy
 * @param events the separate stretches of time, in effect, that hold the rarer class
 */
public record Score(
    Estimate headline,
    Estimate missed,
    Estimate falseAlarm,
    double accuracy,
    double auc,
    double events) {
  public static Score of(List<HeldOut> sets, Bootstrap bootstrap) {
    double[][] sums = bootstrap.sums(sets, 4, HeldOut::tally);
    double[] scores = sets.stream().flatMapToDouble(set -> Arrays.stream(set.scores())).toArray();
    return of(
        sums,
        Ranking.of(scores, ClassWeights.of(new Labels(column(sets, Response::shares)), false)),
        bootstrap);
  }

  /** The ceiling on the same frames; each set's response must have one. */
  public static Score ofCeiling(List<HeldOut> sets, Bootstrap bootstrap) {
    double[][] sums =
        bootstrap.sums(
            sets,
            4,
            (set, i) -> {
              Response.Ceiling ceiling = set.response().ceiling().orElseThrow();
              return new double[] {
                set.share(i),
                1 - set.share(i),
                ceiling.hits()[set.frames()[i]],
                ceiling.falseAlarms()[set.frames()[i]]
              };
            });
    // A repeat that fired and one that did not see different means, so each frame enters twice.
    ClassWeights weights = ClassWeights.of(new Labels(column(sets, Response::shares)), false);
    double[] none = new double[weights.count()];
    double[] scores =
        joined(
            column(sets, response -> response.ceiling().orElseThrow().seenWhenFiring()),
            column(sets, response -> response.ceiling().orElseThrow().seenWhenSilent()));
    return of(
        sums,
        Ranking.of(
            scores,
            new ClassWeights(joined(weights.firing(), none), joined(none, weights.silent()))),
        bootstrap);
  }

  private static Score of(double[][] sums, Ranking ranking, Bootstrap bootstrap) {
    Bootstrap.Resamples resamples = bootstrap.resample(sums);
    return new Score(
        resamples.estimate(total -> Rates.of(total).balancedAccuracy()),
        resamples.estimate(total -> Rates.of(total).missed()),
        resamples.estimate(total -> Rates.of(total).falseAlarm()),
        Rates.of(resamples.whole()).accuracy(),
        ranking.pairs() > 0 ? ranking.auc() : Double.NaN,
        Math.min(Bootstrap.spread(sums, 0), Bootstrap.spread(sums, 1)));
  }

  private static double[] column(List<HeldOut> sets, Function<Response, double[]> byFrame) {
    return sets.stream()
        .flatMapToDouble(
            set -> Arrays.stream(Rows.pick(byFrame.apply(set.response()), set.frames())))
        .toArray();
  }

  private static double[] joined(double[] first, double[] second) {
    return DoubleStream.concat(Arrays.stream(first), Arrays.stream(second)).toArray();
  }
}
