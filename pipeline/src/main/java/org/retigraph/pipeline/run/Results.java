package org.retigraph.pipeline.run;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.input.recording.Use;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.score.Interval;
import org.retigraph.pipeline.stage.score.TargetResult;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.HeldOutBy;
import org.retigraph.pipeline.stage.split.ScoredStimulus;
import org.retigraph.pipeline.util.Spelling;

/**
 * The held-out results of one experiment.
 *
 * @param experiment with what its files settled filled in
 * @param crossValidation the frames that took part, and how they were split
 * @param scores the targets' results for each stimulus that is scored, in order. The other methods
 *     speak of the first.
 */
public record Results(
    Experiment experiment,
    Recording recording,
    CrossValidation crossValidation,
    Map<ScoredStimulus, List<TargetResult>> scores,
    Resources resources) {
  /** The results of each scored stimulus on its own. */
  public List<Results> byStimulus() {
    return scores.entrySet().stream()
        .map(Map::ofEntries)
        .map(one -> new Results(experiment, recording, crossValidation, one, resources))
        .toList();
  }

  /** The results on one stimulus, such as {@code test}. */
  public Results on(String name) {
    return byStimulus().stream()
        .filter(one -> one.stimulus().name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                Spelling.unknown(
                    "scored stimulus",
                    name,
                    scores.keySet().stream().map(ScoredStimulus::name).toList()));
  }

  public ScoredStimulus stimulus() {
    return scores.keySet().iterator().next();
  }

  /** Whether results need their stimulus's name to be told apart. */
  public boolean ofSeveralStimuli() {
    return recording.stimuli().size() > 1;
  }

  /** How the stimulus was held out, in a sentence. */
  public String describe() {
    if (!ofSeveralStimuli()) {
      return crossValidation.describe();
    }
    return "Stimulus '"
        + stimulus().name()
        + "': "
        + stimulus().frames().length
        + " frames, "
        + howHeldOut();
  }

  private String howHeldOut() {
    if (stimulus().use() == Use.TEST) {
      return (stimulus().heldOut().equals(Optional.of(HeldOutBy.TRIALS))
              ? ""
              : "never trained on, and ")
          + "predicted by the model of all "
          + crossValidation.frames().length
          + " training frames.";
    }
    if (stimulus().repeatFolds() > 1) {
      return "with its trials held out in " + stimulus().repeatFolds() + " folds.";
    }
    return (crossValidation.frameSet().holdout(stimulus().first()).dealt()
            ? "each set of trials"
            : "each block")
        + " held out in turn with a gap of "
        + crossValidation.gap()
        + " frames.";
  }

  /** The targets' own results, without those of their outputs. */
  public List<TargetResult> overview() {
    return scores.values().iterator().next();
  }

  /** Each target's result, and after it those of its outputs. */
  public List<TargetResult> targets() {
    return overview().stream().flatMap(TargetResult::withOutputs).toList();
  }

  public List<Evaluation> evaluations() {
    return targets().stream().flatMap(target -> target.models().stream()).toList();
  }

  /** Whether the target's outputs are cells that each have a result of their own. */
  public boolean byCell() {
    return !overview().get(0).outputs().isEmpty();
  }

  /** The first target's best balanced accuracy, R squared or bits a spike, with its interval. */
  public Interval headline() {
    return overview().get(0).best().score().headline().interval();
  }
}
