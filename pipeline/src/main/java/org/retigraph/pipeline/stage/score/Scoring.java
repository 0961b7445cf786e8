package org.retigraph.pipeline.stage.score;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.model.data.Parallel;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.Target;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.Fold;
import org.retigraph.pipeline.stage.split.ScoredStimulus;
import org.retigraph.pipeline.stage.split.SplitTarget;
import org.retigraph.pipeline.stage.train.Combination;
import org.retigraph.pipeline.stage.train.CombinationFits;

/**
 * The stage that scores one stimulus, whatever the response. Models and controls meet the same
 * frames and the same resamples, and the response's {@link Likelihood} says how each did.
 */
public final class Scoring {

  /** Outputs are scored this many at a time, so that their resamples are never all in memory. */
  private static final int BATCH = 64;

  /** The scores of all of a response's outputs together, and of each that has a name. */
  private record Scores(Contenders<Score> together, List<Contenders<Score>> byOutput) {}

  private final CrossValidation design;
  private final ScoredStimulus stimulus;
  private final Bootstrap bootstrap;

  public Scoring(CrossValidation design, ScoredStimulus stimulus) {
    this.design = design;
    this.stimulus = stimulus;
    bootstrap = new Bootstrap(design, stimulus);
  }

  /**
   * One result for each target, and last one for all the pattern's components together.
   *
   * @param byTarget for each target, its combinations of features and model, always in one order
   */
  public List<TargetResult> score(List<List<CombinationFits>> byTarget, int threads) {
    List<List<CombinationFits>> components =
        byTarget.stream().filter(fits -> target(fits).kind() == Target.Kind.COMPONENT).toList();
    List<List<CombinationFits>> others =
        byTarget.stream().filter(fits -> target(fits).kind() != Target.Kind.COMPONENT).toList();
    int threadsEach = Math.max(1, threads / others.size());
    List<TargetResult> results =
        new ArrayList<>(
            TargetResult.allowingForTheirNumber(
                Parallel.map(others, threads, fits -> result(fits, threadsEach))));
    if (!components.isEmpty()) {
      results.add(pattern(components, threads));
    }
    return results;
  }

  /**
   * Scores a saved model on a test stimulus. It has no training frames here, and so no controls.
   *
   * @param predictions by output, in each of the stimulus's frames
   * @param means by output, its mean where the model was trained, if the likelihood needs that
   * @return the target's row, its ceiling's if there are repeats, and then each named output's
   */
  public List<ScoreRow> score(
      String name,
      String features,
      String model,
      Response response,
      IntFunction<double[]> predictions,
      IntToDoubleFunction means) {
    TestSet all = TestSet.of(List.of(Fold.of(new int[0], stimulus.frames())), bootstrap).get(0);
    TestSet set =
        all.select(
            Arrays.stream(all.positions())
                .filter(i -> response.observed(all.frames()[i]))
                .toArray());
    IntFunction<List<HeldOut>> heldOut =
        output ->
            List.of(
                new HeldOut(
                    set,
                    response.output(output),
                    means.applyAsDouble(output),
                    Rows.pick(predictions.apply(output), set.positions())));
    Scores scores =
        scores(response, output -> new Contenders<>(List.of(heldOut.apply(output)), Map.of()), 1);

    Function<Score, Judgement> judge = score -> Judgement.of(score, Map.of(), stimulus.heldOut());
    Score together = scores.together.models().get(0);
    List<ScoreRow> rows =
        new ArrayList<>(
            List.of(
                ScoreRow.ofModel(
                    name, features, model, together, judge.apply(together), stimulus)));
    scores
        .together
        .controls()
        .forEach(
            (control, own) ->
                rows.add(ScoreRow.ofControl(name, control, own, Interval.NONE, stimulus)));
    List<Score> each = scores.byOutput.stream().map(own -> own.models().get(0)).toList();
    List<Judgement> judgements = Judgement.benjaminiHochberg(each.stream().map(judge).toList());
    List<String> names = response.outputNames();
    for (int k = 0; k < each.size(); k++) {
      rows.add(
          ScoreRow.ofModel(
              names.get(k), features, model, each.get(k), judgements.get(k), stimulus));
    }
    return rows;
  }

  private Scores scores(
      Response response, IntFunction<Contenders<List<HeldOut>>> heldOut, int threads) {
    Likelihood likelihood = Likelihood.of(response, design);
    Function<Integer, Contenders<Likelihood.Tally>> tally =
        output -> {
          Contenders<List<HeldOut>> sets = heldOut.apply(output);
          return sets.map(own -> likelihood.tally(own, bootstrap))
              .withCeiling(
                  HeldOut.repeated(sets.models().get(0))
                      .map(own -> likelihood.ceiling(own, bootstrap)));
        };
    boolean named = !response.outputNames().isEmpty();
    List<Contenders<Score>> byOutput = new ArrayList<>();
    Contenders<Likelihood.Tally> together = null;
    for (int first = 0; first < response.outputs(); first += BATCH) {
      List<Integer> batch =
          IntStream.range(first, Math.min(response.outputs(), first + BATCH)).boxed().toList();
      for (Contenders<Likelihood.Tally> own : Parallel.map(batch, threads, tally)) {
        together = together == null ? own : together.merge(own, Likelihood.Tally::plus);
        if (named) {
          byOutput.add(own.map(Likelihood.Tally::score));
        }
      }
    }
    return new Scores(Objects.requireNonNull(together).map(Likelihood.Tally::score), byOutput);
  }

  private TargetResult result(List<CombinationFits> fits, int threads) {
    SplitTarget target = target(fits);
    TargetPredictions predictions = new TargetPredictions(fits, bootstrap, threads);
    List<String> names = target.whole().outputNames();
    if (names.isEmpty()) {
      Contenders<List<HeldOut>> only = predictions.of(0);
      Contenders<Score> scores = scores(target.whole(), output -> only, 1).together;
      return result(target, judged(fits, scores, only.models(), 0), scores, List.of());
    }
    Scores scores = scores(target.whole(), predictions::of, threads);
    List<TargetResult> outputs = new ArrayList<>();
    for (int output = 0; output < names.size(); output++) {
      Contenders<Score> own = scores.byOutput.get(output);
      outputs.add(
          result(
              target.named(names.get(output)),
              judged(fits, own, List.of(), output),
              own,
              List.of()));
    }
    List<Evaluation> together = judged(fits, scores.together, List.of(), Rows.all(names.size()));
    return result(target, together, scores.together, TargetResult.allowingForTheirNumber(outputs));
  }

  private TargetResult result(
      SplitTarget target,
      List<Evaluation> models,
      Contenders<Score> scores,
      List<TargetResult> outputs) {
    Ladder ladder = new Ladder(models.stream().map(Evaluation::fits).toList());
    return new TargetResult(
        target,
        models,
        scores.controls(),
        ladder.results(scores.models(), stimulus.heldOut()),
        outputs);
  }

  /** The whole response pattern, put together from its predicted components. */
  private TargetResult pattern(List<List<CombinationFits>> components, int threads) {
    SplitTarget target = target(components.get(0)).named("pattern");
    Contenders<List<List<HeldOut>>> byComponent =
        components.stream()
            .map(fits -> new TargetPredictions(fits, bootstrap, threads).of(0).map(List::of))
            .reduce(
                (some, more) ->
                    some.merge(more, (a, b) -> Stream.concat(a.stream(), b.stream()).toList()))
            .orElseThrow();
    PatternSums pattern = new PatternSums(target, bootstrap);
    Optional<Score> ceiling =
        HeldOut.repeated(byComponent.models().get(0).get(0)).map(pattern::ceiling);
    List<CombinationFits> whole = new ArrayList<>();
    for (int m : Rows.all(components.get(0).size())) {
      Combination first = components.get(0).get(m).combination();
      whole.add(
          new CombinationFits(
              new Combination(target, first.features(), first.chain(), design),
              components.stream().flatMap(fits -> fits.get(m).folds().stream()).toList()));
    }
    Contenders<Score> scores = byComponent.map(pattern::score).withCeiling(ceiling);
    return result(target, judged(whole, scores, List.of(), 0), scores, List.of());
  }

  /**
   * A model that could fit none of the outputs that are scored cannot be judged.
   *
   * @param heldOut by model; empty if the test sets are not kept
   */
  private List<Evaluation> judged(
      List<CombinationFits> fits,
      Contenders<Score> scores,
      List<List<HeldOut>> heldOut,
      int... outputs) {
    Estimate best =
        scores.models().stream()
            .limit(fits.size())
            .map(Score::headline)
            .max(Comparator.comparingDouble(Estimate::value))
            .orElseThrow();
    List<Evaluation> models = new ArrayList<>();
    for (int m = 0; m < fits.size(); m++) {
      Score score = scores.models().get(m);
      Judgement judgement =
          Arrays.stream(outputs).allMatch(fits.get(m)::unfitted)
              ? Judgement.UNDECIDABLE
              : Judgement.of(score, scores.controls(), stimulus.heldOut());
      models.add(
          new Evaluation(
              fits.get(m),
              heldOut.isEmpty() ? List.of() : heldOut.get(m),
              score,
              score.headline().minus(best).interval(),
              judgement));
    }
    return models;
  }

  private static SplitTarget target(List<CombinationFits> fits) {
    return fits.get(0).combination().target();
  }
}
