package org.retigraph.pipeline.stage.score;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.retigraph.pipeline.stage.split.SplitTarget;

/**
 * All results for one target.
 *
 * @param controls by name: {@code clock} unless there is no time, {@code majority}, and {@code
 *     ceiling} if there are repeats
 */
public record TargetResult(
    SplitTarget target, List<Evaluation> models, Map<String, Score> controls) {
  public static final String CLOCK = "clock";
  public static final String MAJORITY = "majority";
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
}
