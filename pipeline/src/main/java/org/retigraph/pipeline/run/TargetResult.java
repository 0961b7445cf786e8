package org.retigraph.pipeline.run;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.retigraph.pipeline.stage.score.Score;

/**
 * All results for one target.
 *
 * @param controls by name: {@code clock} unless there is no time, {@code majority}, and {@code
 *     ceiling} if there are repeats
 */
public record TargetResult(
    SplitTarget problem, List<Evaluation> models, Map<String, Score> controls) {
  public static final String CLOCK = "clock";
  public static final String MAJORITY = "majority";
  public static final String CEILING = "ceiling";

  public String name() {
    return problem.target();
  }

  public Optional<Score> control(String name) {
    return Optional.ofNullable(controls.get(name));
  }

  public Evaluation best() {
    return models.stream()
        .max(Comparator.comparingDouble(model -> model.score().headline().value()))
        .orElseThrow();
  }
}
