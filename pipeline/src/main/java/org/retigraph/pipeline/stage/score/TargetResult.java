package org.retigraph.pipeline.stage.score;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.retigraph.pipeline.stage.split.ScoredStimulus;
import org.retigraph.pipeline.stage.split.SplitTarget;
import org.retigraph.pipeline.stage.train.CombinationFits;

/**
 * All results for one target.
 *
 * @param controls by name: {@code clock} unless there is no time or repeats are held out, {@code
 *     majority} or for rates {@code mean-rate}, and {@code ceiling} if there are repeats
 */
public record TargetResult(
    SplitTarget target, List<Evaluation> models, Map<String, Score> controls) {
  public static final String CLOCK = "clock";
  public static final String MAJORITY = "majority";
  public static final String MEAN_RATE = "mean-rate";
  public static final String CEILING = "ceiling";

  public String name() {
    return target.name();
  }

  public Optional<Score> control(String name) {
    return Optional.ofNullable(controls.get(name));
  }

  public Evaluation best() {
    return models.stream()
        .max(Comparator.comparingDouble(model -> model.score().headline().value()))
        .orElseThrow();
  }

  /** The same, with another judgement for each model. */
  TargetResult judged(List<Judgement> judgements) {
    return new TargetResult(
        target,
        IntStream.range(0, models.size())
            .mapToObj(m -> models.get(m).judged(judgements.get(m)))
            .toList(),
        controls);
  }

  /** Each model is judged against the controls, and set beside the best. */
  static TargetResult of(
      SplitTarget target,
      List<CombinationFits> fits,
      List<List<HeldOut>> heldOut,
      List<Score> scores,
      Map<String, Score> controls,
      ScoredStimulus stimulus) {
    Estimate best =
        scores.stream()
            .map(Score::headline)
            .max(Comparator.comparingDouble(Estimate::value))
            .orElseThrow();
    Map<String, Score> rivals = new HashMap<>(controls);
    rivals.remove(CEILING);
    Optional<Score> clock = Optional.ofNullable(rivals.remove(CLOCK));
    Function<Score, Judgement> judge =
        score ->
            clock.isPresent()
                ? Judgement.of(score, rivals.values(), clock.get(), stimulus.heldOut())
                : Judgement.of(score, rivals.values(), stimulus.heldOut());
    List<Evaluation> models =
        IntStream.range(0, scores.size())
            .mapToObj(
                k ->
                    new Evaluation(
                        fits.get(k),
                        heldOut.get(k),
                        scores.get(k),
                        scores.get(k).headline().minus(best).interval(),
                        judge.apply(scores.get(k))))
            .toList();
    return new TargetResult(target, models, Collections.unmodifiableMap(controls));
  }

  /** Judges each model anew, by Benjamini and Hochberg's test over all the targets. */
  static List<TargetResult> allowingForTheirNumber(List<TargetResult> each) {
    List<List<Judgement>> byModel =
        IntStream.range(0, each.get(0).models().size())
            .mapToObj(m -> each.stream().map(target -> target.models().get(m).judgement()).toList())
            .map(Judgement::benjaminiHochberg)
            .toList();
    return IntStream.range(0, each.size())
        .mapToObj(t -> each.get(t).judged(byModel.stream().map(all -> all.get(t)).toList()))
        .toList();
  }
}
