package org.retigraph.pipeline.run;

import java.util.List;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.score.Verdict;

/** Passes on what an extractor advises when no model on its features beats the controls. */
final class ChanceAdvice {
  private ChanceAdvice() {}

  static void note(Results results) {
    Experiment experiment = results.experiment();

    for (List<String> extractors : experiment.featureSets()) {
      List<Verdict> verdicts =
          results.byStimulus().stream()
              .flatMap(one -> one.evaluations().stream())
              .filter(model -> model.combination().features().recipe().known())
              .filter(model -> model.features().equals(String.join("+", extractors)))
              .map(Evaluation::verdict)
              .toList();
      if (verdicts.contains(Verdict.NO_BETTER) && verdicts.stream().noneMatch(Verdict::predicts)) {
        extractors.forEach(
            name ->
                experiment
                    .stages()
                    .adviceAtChance(name)
                    .ifPresent(results.resources().log()::note));
      }
    }
  }
}
