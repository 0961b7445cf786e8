package org.retigraph.pipeline.stage.score;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.pipeline.stage.split.SplitTarget;

/**
 * All results for one target.
 *
 * @param controls by name: {@code clock} unless there is no time or repeats are held out, {@code
 *     majority} or for rates {@code mean-rate}, and {@code ceiling} if there are repeats
 * @param withHistory for spike trains, the predictions that read recorded spikes, and last their
 *     control
 * @param outputs the result of each of its outputs on its own, if they have names, as cells do
 */
public record TargetResult(
    SplitTarget target,
    List<Evaluation> models,
    Map<String, Score> controls,
    List<HistoryResult> withHistory,
    List<TargetResult> outputs) {
  public static final String CLOCK = "clock";
  public static final String MAJORITY = "majority";
  public static final String MEAN_RATE = "mean-rate";
  public static final String CEILING = "ceiling";
  public static final String HISTORY = "history";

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

  /** Those of its models, and then of those that read spikes. */
  private List<Judgement> judgements() {
    return Stream.concat(
            models.stream().map(Evaluation::judgement),
            withHistory.stream().flatMap(own -> own.judgement().stream()))
        .toList();
  }

  /** The same, with another judgement in each position of {@link #judgements}. */
  private TargetResult judged(IntFunction<Judgement> byModel) {
    List<Evaluation> judged =
        IntStream.range(0, models.size())
            .mapToObj(m -> models.get(m).judged(byModel.apply(m)))
            .toList();
    List<HistoryResult> rungs = new ArrayList<>(withHistory);
    for (int k = 0; k < rungs.size() - 1; k++) {
      rungs.set(k, rungs.get(k).judged(byModel.apply(models.size() + k)));
    }
    return new TargetResult(target, judged, controls, List.copyOf(rungs), outputs);
  }

  /** Judges each model anew, by Benjamini and Hochberg's test over all the targets. */
  static List<TargetResult> allowingForTheirNumber(List<TargetResult> each) {
    List<List<Judgement>> own = each.stream().map(TargetResult::judgements).toList();
    List<List<Judgement>> byModel =
        IntStream.range(0, each.isEmpty() ? 0 : own.get(0).size())
            .mapToObj(m -> own.stream().map(target -> target.get(m)).toList())
            .map(Judgement::benjaminiHochberg)
            .toList();
    return IntStream.range(0, each.size())
        .mapToObj(t -> each.get(t).judged(m -> byModel.get(m).get(t)))
        .toList();
  }
}
