package org.retigraph.pipeline.stage.score;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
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

  /**
   * A saved model's result for a target, or for one of its outputs.
   *
   * @param ceiling empty for an output, and without repeats
   */
  public record Saved(String target, Score score, Judgement judgement, Optional<Score> ceiling) {}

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
   * @return the target's result, and then each named output's
   */
  public List<Saved> score(
      String name,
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

    Function<Score, Judgement> judge = score -> Judgement.of(score, List.of(), stimulus.heldOut());
    Score together = scores.together.models().get(0);
    Optional<Score> ceiling =
        Optional.ofNullable(scores.together.controls().get(TargetResult.CEILING));
    List<Saved> results =
        new ArrayList<>(List.of(new Saved(name, together, judge.apply(together), ceiling)));
    List<Score> each = scores.byOutput.stream().map(own -> own.models().get(0)).toList();
    List<Judgement> judgements = Judgement.benjaminiHochberg(each.stream().map(judge).toList());
    for (int output = 0; output < each.size(); output++) {
      results.add(
          new Saved(
              response.outputNames().get(output),
              each.get(output),
              judgements.get(output),
              Optional.empty()));
    }
    return results;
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
      return judged(target, fits, scores(target.whole(), output -> only, 1).together, 0)
          .keeping(only.models());
    }
    Scores scores = scores(target.whole(), predictions::of, threads);
    List<TargetResult> outputs =
        IntStream.range(0, names.size())
            .mapToObj(
                output ->
                    judged(
                        target.named(names.get(output)), fits, scores.byOutput.get(output), output))
            .toList();
    return judged(target, fits, scores.together, Rows.all(target.whole().outputs()))
        .with(TargetResult.allowingForTheirNumber(outputs));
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
    return judged(target, whole, byComponent.map(pattern::score).withCeiling(ceiling), 0);
  }

  /** A model that could fit none of the outputs that are scored cannot be judged. */
  private TargetResult judged(
      SplitTarget target, List<CombinationFits> fits, Contenders<Score> scores, int... outputs) {
    Estimate best =
        scores.models().stream()
            .map(Score::headline)
            .max(Comparator.comparingDouble(Estimate::value))
            .orElseThrow();
    List<Evaluation> models = new ArrayList<>();
    for (int m = 0; m < fits.size(); m++) {
      Score score = scores.models().get(m);
      Judgement judgement =
          Arrays.stream(outputs).allMatch(fits.get(m)::unfitted)
              ? Judgement.UNDECIDABLE
              : judge(score, scores.controls());
      models.add(
          new Evaluation(
              fits.get(m), List.of(), score, score.headline().minus(best).interval(), judgement));
    }
    return new TargetResult(
        target, models, Collections.unmodifiableMap(scores.controls()), List.of());
  }

  private Judgement judge(Score score, Map<String, Score> controls) {
    Map<String, Score> rivals = new HashMap<>(controls);
    rivals.remove(TargetResult.CEILING);
    Score clock = rivals.remove(TargetResult.CLOCK);
    return clock == null
        ? Judgement.of(score, rivals.values(), stimulus.heldOut())
        : Judgement.of(score, rivals.values(), clock, stimulus.heldOut());
  }

  private static SplitTarget target(List<CombinationFits> fits) {
    return fits.get(0).combination().target();
  }
}
