package org.retigraph.pipeline.stage.score;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Parallel;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.SpikeRates;
import org.retigraph.pipeline.stage.group.Target;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.Fold;
import org.retigraph.pipeline.stage.split.ScoredStimulus;
import org.retigraph.pipeline.stage.split.SplitTarget;
import org.retigraph.pipeline.stage.train.Combination;
import org.retigraph.pipeline.stage.train.CombinationFits;
import org.retigraph.pipeline.stage.train.FoldResult;

/** The stage that scores: models and controls meet the same frames and the same resamples. */
public final class Scoring {
  private final CrossValidation design;
  private final Bootstrap bootstrap;

  /** Scores one of the design's stimuli. */
  public Scoring(CrossValidation design, ScoredStimulus stimulus) {
    this.design = design;
    bootstrap = new Bootstrap(design, stimulus);
  }

  /**
   * One result for each target, and last one for all the pattern's components together. Firing
   * rates get one for all cells, and then one for each.
   *
   * @param byTarget for each target, its combinations of features and model, always in one order
   */
  public List<TargetResult> score(List<List<CombinationFits>> byTarget, int threads) {
    if (target(byTarget.get(0)).whole() instanceof SpikeRates) {
      return new RateScoring(byTarget.get(0), bootstrap, threads).score(threads);
    }
    Map<Boolean, List<List<CombinationFits>>> components =
        byTarget.stream()
            .collect(
                Collectors.partitioningBy(fits -> target(fits).kind() == Target.Kind.COMPONENT));
    List<TargetResult> results =
        new ArrayList<>(
            TargetResult.allowingForTheirNumber(
                Parallel.map(components.getOrDefault(false, List.of()), threads, this::single)));
    Optional.ofNullable(components.get(true))
        .filter(found -> !found.isEmpty())
        .ifPresent(found -> results.add(pattern(found)));
    return results;
  }

  private static SplitTarget target(List<CombinationFits> fits) {
    return fits.get(0).combination().target();
  }

  private TargetResult single(List<CombinationFits> fits) {
    SplitTarget target = target(fits);
    Map<String, Score> controls = new LinkedHashMap<>();
    Map<String, List<HeldOut>> rivals = rivals(target);
    rivals.forEach((name, sets) -> controls.put(name, Score.of(sets, bootstrap)));
    List<List<HeldOut>> heldOut = fits.stream().map(fit -> heldOut(target, fit.folds())).toList();
    repeated(heldOut.get(0))
        .ifPresent(sets -> controls.put(TargetResult.CEILING, Score.ofCeiling(sets, bootstrap)));
    List<Score> scores = heldOut.stream().map(sets -> Score.of(sets, bootstrap)).toList();
    return TargetResult.of(target, fits, heldOut, scores, controls, bootstrap.stimulus());
  }

  /** The frames that a ceiling can use, if there are any. */
  private static Optional<List<HeldOut>> repeated(List<HeldOut> sets) {
    return Optional.of(sets.stream().map(HeldOut::repeated).toList())
        .filter(kept -> kept.stream().anyMatch(set -> set.frames().length > 0));
  }

  /** The whole response pattern, put together from its predicted components. */
  private TargetResult pattern(List<List<CombinationFits>> components) {
    SplitTarget target = target(components.get(0)).named("pattern");
    PatternSums pattern = new PatternSums(target, bootstrap);
    List<Map<String, List<HeldOut>>> rivals =
        components.stream().map(fits -> rivals(target(fits))).toList();
    Map<String, Score> controls = new LinkedHashMap<>();
    for (String name : rivals.get(0).keySet()) {
      controls.put(name, pattern.score(rivals.stream().map(own -> own.get(name)).toList()));
    }
    repeated(heldOut(target, components.get(0).get(0).folds()))
        .ifPresent(sets -> controls.put(TargetResult.CEILING, pattern.ceiling(sets)));
    List<CombinationFits> whole = new ArrayList<>();
    List<Score> scores = new ArrayList<>();
    for (int m : Rows.all(components.get(0).size())) {
      List<CombinationFits> own = components.stream().map(fits -> fits.get(m)).toList();
      Combination first = own.get(0).combination();
      whole.add(
          new CombinationFits(
              new Combination(target, first.features(), first.chain(), first.labeller(), design),
              own.stream().flatMap(fit -> fit.folds().stream()).toList(),
              List.of()));
      scores.add(
          pattern.score(
              own.stream().map(fit -> heldOut(fit.combination().target(), fit.folds())).toList()));
    }
    return TargetResult.of(
        target,
        whole,
        Collections.nCopies(whole.size(), List.of()),
        scores,
        controls,
        bootstrap.stimulus());
  }

  /** The controls that a model has to beat, by name. */
  private Map<String, List<HeldOut>> rivals(SplitTarget target) {
    Map<String, List<HeldOut>> rivals = new LinkedHashMap<>();
    Clock.timeOf(design, bootstrap.stimulus())
        .map(timeline -> new Clock(timeline, design))
        .ifPresent(clock -> rivals.put(TargetResult.CLOCK, control(target, clock::predict)));
    rivals.put(TargetResult.MAJORITY, control(target, Scoring::majority));
    return rivals;
  }

  private List<HeldOut> heldOut(SplitTarget target, List<FoldResult> results) {
    return HeldOut.of(target, results, bootstrap.stimulus());
  }

  private List<HeldOut> control(
      SplitTarget target, BiFunction<Response, Fold, FoldResult> predict) {
    return heldOut(
        target,
        IntStream.range(0, target.folds().size())
            .mapToObj(k -> predict.apply(target.responses().get(k), target.folds().get(k)))
            .toList());
  }

  /** The training frames' commonest label; for a count, their mean. */
  private static FoldResult majority(Response response, Fold fold) {
    Labels labels = response.labels(fold.train());
    double mean = 2 * labels.mean() - 1;
    return FoldResult.constant(fold, labels.graded() ? mean : Math.copySign(1, mean));
  }
}
