package org.retigraph.pipeline.stage.score;

import java.util.List;
import org.retigraph.pipeline.stage.split.ScoredStimulus;

/** The held-out results of all targets on one stimulus. */
public record StimulusScores(ScoredStimulus stimulus, List<TargetResult> targets) {
  public StimulusScores {
    targets = List.copyOf(targets);
  }
}
