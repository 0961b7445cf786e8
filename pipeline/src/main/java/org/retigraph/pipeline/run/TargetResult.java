package org.retigraph.pipeline.run;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.retigraph.pipeline.fit.FoldResult;
import org.retigraph.pipeline.protocol.Fold;
import org.retigraph.pipeline.protocol.Folds;
import org.retigraph.pipeline.response.Response;
import org.retigraph.pipeline.score.Bootstrap;
import org.retigraph.pipeline.score.Clock;
import org.retigraph.pipeline.score.Estimate;
import org.retigraph.pipeline.score.HeldOut;
import org.retigraph.pipeline.score.Score;
import org.retigraph.pipeline.score.Verdict;

/**
 * All results for one target.
 *
 * @param controls by name: {@code clock} unless there is no time, {@code majority}, and {@code
 *     ceiling} if there are repeats
 */
public record TargetResult(Problem problem, List<Evaluation> models, Map<String, Score> controls) {
  public static final String CLOCK = "clock";
  public static final String CEILING = "ceiling";

  /** Scores the models and the controls on the same frames and the same resamples. */
  static TargetResult of(
      Problem problem,
      List<Entry> entries,
      List<List<FoldResult>> results,
      Folds folds,
      Bootstrap bootstrap) {
    Map<String, Score> controls = new LinkedHashMap<>();
    if (!folds.timeline().stills()) {
      controls.put(
          CLOCK,
          Score.of(
              control(problem, (response, fold) -> Clock.run(response, fold, folds)), bootstrap));
    }
    List<HeldOut> majority =
        control(
            problem,
            (response, fold) ->
                FoldResult.constant(fold, response.labels(fold.train()).mean() >= 0.5 ? 1 : -1));
    controls.put("majority", Score.of(majority, bootstrap));
    List<Score> rivals = List.copyOf(controls.values());
    if (problem.whole().ceiling().isPresent()) {
      controls.put(CEILING, Score.ofCeiling(majority, bootstrap));
    }

    List<List<HeldOut>> heldOut = results.stream().map(problem::heldOut).toList();
    List<Score> scores = heldOut.stream().map(sets -> Score.of(sets, bootstrap)).toList();
    Estimate best =
        scores.stream()
            .map(Score::headline)
            .max(Comparator.comparingDouble(Estimate::value))
            .orElseThrow();
    List<Evaluation> models =
        IntStream.range(0, entries.size())
            .mapToObj(
                k ->
                    new Evaluation(
                        entries.get(k),
                        results.get(k),
                        heldOut.get(k),
                        scores.get(k),
                        scores.get(k).headline().minus(best).interval(),
                        Verdict.of(scores.get(k), rivals)))
            .toList();
    return new TargetResult(problem, models, Collections.unmodifiableMap(controls));
  }

  private static List<HeldOut> control(
      Problem problem, BiFunction<Response, Fold, FoldResult> predict) {
    return problem.heldOut(
        problem.folds().stream()
            .map(fold -> predict.apply(problem.responses().get(fold.number()), fold))
            .toList());
  }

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
