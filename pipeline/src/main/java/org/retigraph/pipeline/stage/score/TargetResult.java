package org.retigraph.pipeline.stage.score;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.pipeline.stage.split.SplitTarget;

/**
 * All results for one target.
 *
 * @param controls by name: {@code clock} unless there is no time or repeats are held out, {@code
 *     majority} or for rates {@code mean-rate}, and {@code ceiling} if there are repeats
 * @param outputs the result of each of its outputs on its own, if they have names, as cells do
 */
public record TargetResult(
    SplitTarget target,
    List<Evaluation> models,
    Map<String, Score> controls,
    List<TargetResult> outputs) {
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

  /** Itself, and then each of its outputs. */
  public Stream<TargetResult> withOutputs() {
    return Stream.concat(Stream.of(this), outputs.stream());
  }

  public Evaluation best() {
    return models.stream()
        .max(Comparator.comparingDouble(model -> model.score().headline().value()))
        .orElseThrow();
  }

  private TargetResult changed(BiFunction<Integer, Evaluation, Evaluation> byPosition) {
    return new TargetResult(
        target,
        IntStream.range(0, models.size())
            .mapToObj(m -> byPosition.apply(m, models.get(m)))
            .toList(),
        controls,
        outputs);
  }

  /** The same, with each model's test sets. */
  TargetResult keeping(List<List<HeldOut>> heldOut) {
    return changed(
        (m, own) ->
            new Evaluation(
                own.fits(), heldOut.get(m), own.score(), own.difference(), own.judgement()));
  }

  TargetResult with(List<TargetResult> eachOutput) {
    return new TargetResult(target, models, controls, eachOutput);
  }

  /** Judges each model anew, by Benjamini and Hochberg's test over all the targets. */
  static List<TargetResult> allowingForTheirNumber(List<TargetResult> each) {
    List<List<Judgement>> byModel =
        IntStream.range(0, each.isEmpty() ? 0 : each.get(0).models().size())
            .mapToObj(m -> each.stream().map(target -> target.models().get(m).judgement()).toList())
            .map(Judgement::benjaminiHochberg)
            .toList();
    return IntStream.range(0, each.size())
        .mapToObj(t -> each.get(t).changed((m, own) -> own.judged(byModel.get(m).get(t))))
        .toList();
  }
}
