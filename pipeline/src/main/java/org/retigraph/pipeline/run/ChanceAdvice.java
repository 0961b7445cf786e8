package org.retigraph.pipeline.run;

import java.util.List;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.StageFactory;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.score.StimulusScores;
import org.retigraph.pipeline.stage.score.TargetResult;
import org.retigraph.pipeline.stage.score.Verdict;
import org.retigraph.pipeline.util.RunLog;

/** Passes on what an extractor advises when no model on its features beats the controls. */
final class ChanceAdvice {
  private ChanceAdvice() {}

  static void note(Experiment experiment, List<StimulusScores> scores, RunLog log) {
    StageFactory stages = experiment.stages();
    for (List<String> extractors : experiment.featureSets()) {
      List<Verdict> verdicts =
          scores.stream()
              .flatMap(stimulus -> stimulus.targets().stream())
              .flatMap(TargetResult::withOutputs)
              .flatMap(target -> target.models().stream())
              .filter(model -> model.combination().features().recipe().known())
              .filter(model -> model.features().equals(String.join("+", extractors)))
              .map(Evaluation::verdict)
              .toList();
      if (verdicts.contains(Verdict.NO_BETTER) && verdicts.stream().noneMatch(Verdict::predicts)) {
        extractors.forEach(name -> stages.adviceAtChance(name).ifPresent(log::note));
      }
    }
  }
}
