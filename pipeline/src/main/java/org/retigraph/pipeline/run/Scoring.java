package org.retigraph.pipeline.run;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.TargetSpec;
import org.retigraph.pipeline.stage.score.Bootstrap;
import org.retigraph.pipeline.stage.score.Clock;
import org.retigraph.pipeline.stage.score.Estimate;
import org.retigraph.pipeline.stage.score.HeldOut;
import org.retigraph.pipeline.stage.score.Judgement;
import org.retigraph.pipeline.stage.score.PatternSums;
import org.retigraph.pipeline.stage.score.RegressionScore;
import org.retigraph.pipeline.stage.score.Score;
import org.retigraph.pipeline.stage.train.FoldResult;
import org.retigraph.pipeline.util.Parallel;

/** Scores models and controls on the same frames and the same resamples. */
record Scoring(Plan plan, Bootstrap bootstrap) {
  /** One target's entries, each with its folds' results. */
  record Fitted(SplitTarget problem, List<Combination> entries, List<List<FoldResult>> results) {}

  List<TargetResult> of(List<Fitted> targets, int threads) {
    if (plan.recording().experiment().design().target().kind() == TargetSpec.Kind.COUNT) {
      List<Fitted> components = targets.subList(1, targets.size());
      return components.isEmpty()
          ? List.of(single(targets.get(0)))
          : List.of(single(targets.get(0)), pattern(components));
    }
    List<TargetResult> each = Parallel.map(targets, threads, this::single);
    List<List<Judgement>> byModel =
        IntStream.range(0, each.get(0).models().size())
            .mapToObj(
                m ->
                    Judgement.benjaminiHochberg(
                        each.stream().map(target -> target.models().get(m).judgement()).toList()))
            .toList();
    return IntStream.range(0, each.size())
        .mapToObj(
            t -> {
              TargetResult target = each.get(t);
              return new TargetResult(
                  target.problem(),
                  IntStream.range(0, byModel.size())
                      .mapToObj(m -> target.models().get(m).judged(byModel.get(m).get(t)))
                      .toList(),
                  target.controls());
            })
        .toList();
  }

  private TargetResult single(Fitted target) {
    SplitTarget problem = target.problem();
    Map<String, Score> controls = new LinkedHashMap<>();
    rivals().forEach(name -> controls.put(name, Score.of(control(name, problem), bootstrap)));
    if (problem.whole().hasCeiling()) {
      controls.put(
          TargetResult.CEILING,
          Score.ofCeiling(control(TargetResult.MAJORITY, problem), bootstrap));
    }
    List<List<HeldOut>> heldOut = target.results().stream().map(problem::heldOut).toList();
    return compare(
        target,
        heldOut,
        heldOut.stream().map(sets -> Score.of(sets, bootstrap)).toList(),
        controls);
  }

  /** The whole response pattern, put together from its predicted components. */
  private TargetResult pattern(List<Fitted> components) {
    SplitTarget first = components.get(0).problem();
    PatternSums pattern = new PatternSums(plan.labeller().population(), first.folds(), bootstrap);
    Function<String, RegressionScore.Sums> ofControl =
        name ->
            pattern.of(
                components.stream().map(component -> control(name, component.problem())).toList());
    Map<String, Score> controls = new LinkedHashMap<>();
    rivals().forEach(name -> controls.put(name, ofControl.apply(name).agreement()));
    if (first.whole().hasCeiling()) {
      controls.put(TargetResult.CEILING, ofControl.apply(TargetResult.MAJORITY).ceiling());
    }
    int[] models = Rows.all(components.get(0).entries().size());
    List<Score> scores =
        Arrays.stream(models)
            .<Score>mapToObj(
                m ->
                    pattern
                        .of(
                            components.stream()
                                .map(
                                    component ->
                                        component.problem().heldOut(component.results().get(m)))
                                .toList())
                        .agreement())
            .toList();
    SplitTarget named = new SplitTarget("pattern", first.folds(), first.responses(), first.whole());
    Fitted whole =
        new Fitted(
            named,
            components.get(0).entries().stream()
                .map(
                    entry ->
                        new Combination(named, entry.features(), entry.method(), entry.labeller()))
                .toList(),
            Arrays.stream(models)
                .mapToObj(
                    m ->
                        components.stream()
                            .flatMap(component -> component.results().get(m).stream())
                            .toList())
                .toList());
    return compare(whole, Collections.nCopies(models.length, List.of()), scores, controls);
  }

  private List<String> rivals() {
    return plan.folds().timeline().stills()
        ? List.of(TargetResult.MAJORITY)
        : List.of(TargetResult.CLOCK, TargetResult.MAJORITY);
  }

  /** For a graded signal, the majority is the training frames' mean. */
  private List<HeldOut> control(String name, SplitTarget problem) {
    return problem.heldOut(
        problem.folds().stream()
            .map(
                fold -> {
                  Response response = problem.responses().get(fold.number());
                  Labels labels = response.labels(fold.train());
                  double mean = 2 * labels.mean() - 1;
                  return name.equals(TargetResult.CLOCK)
                      ? Clock.run(response, fold, plan.folds())
                      : FoldResult.constant(fold, labels.graded() ? mean : Math.copySign(1, mean));
                })
            .toList());
  }

  private TargetResult compare(
      Fitted target, List<List<HeldOut>> heldOut, List<Score> scores, Map<String, Score> controls) {
    Estimate best =
        scores.stream()
            .map(Score::headline)
            .max(Comparator.comparingDouble(Estimate::value))
            .orElseThrow();
    List<Score> rivals = rivals().stream().map(controls::get).toList();
    List<Evaluation> models =
        IntStream.range(0, scores.size())
            .mapToObj(
                k ->
                    new Evaluation(
                        target.entries().get(k),
                        target.results().get(k),
                        heldOut.get(k),
                        scores.get(k),
                        scores.get(k).headline().minus(best).interval(),
                        Judgement.of(scores.get(k), rivals)))
            .toList();
    return new TargetResult(target.problem(), models, Collections.unmodifiableMap(controls));
  }
}
