package org.retigraph.pipeline.run;

import java.util.List;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.stage.score.Interval;
import org.retigraph.pipeline.stage.split.CrossValidation;

/** The held-out results of one experiment. */
public record Results(
    Recording recording, CrossValidation folds, List<TargetResult> targets, Resources resources) {
  /** The experiment with what its files settled filled in. */
  public Experiment experiment() {
    return recording.experiment();
  }

  public List<Evaluation> evaluations() {
    return targets.stream().flatMap(target -> target.models().stream()).toList();
  }

  /** The first target's best balanced accuracy, with its interval. */
  public Interval headline() {
    return targets.get(0).best().score().headline().interval();
  }
}
