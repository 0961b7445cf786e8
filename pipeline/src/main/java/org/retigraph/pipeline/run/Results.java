package org.retigraph.pipeline.run;

import java.util.List;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.stage.group.SpikeRates;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.score.Interval;
import org.retigraph.pipeline.stage.score.TargetResult;
import org.retigraph.pipeline.stage.split.CrossValidation;

/**
 * The held-out results of one experiment.
 *
 * @param experiment with what its files settled filled in
 * @param crossValidation the frames that took part, and how they were split
 */
public record Results(
    Experiment experiment,
    Recording recording,
    CrossValidation crossValidation,
    List<TargetResult> targets,
    Resources resources) {

  public List<Evaluation> evaluations() {
    return targets.stream().flatMap(target -> target.models().stream()).toList();
  }

  /** Whether they are of firing rates. The first target is then all cells, and the others each. */
  public boolean ofRates() {
    return targets.get(0).target().whole() instanceof SpikeRates;
  }

  /** The targets that an overview shows: of firing rates, only all cells together. */
  public List<TargetResult> overview() {
    return ofRates() ? targets.subList(0, 1) : targets;
  }

  /** The first target's best balanced accuracy, R squared or bits a spike, with its interval. */
  public Interval headline() {
    return targets.get(0).best().score().headline().interval();
  }
}
