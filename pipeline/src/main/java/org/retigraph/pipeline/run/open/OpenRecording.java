package org.retigraph.pipeline.run.open;

import java.util.List;
import java.util.stream.IntStream;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.stage.extract.FeatureSet;

/**
 * All of an experiment's stimuli, opened and made to fit each other. Nothing is extracted yet.
 *
 * @param experiment with what its files settled filled in
 * @param stimuli with those that are trained on first
 */
public record OpenRecording(Experiment experiment, List<OpenStimulus> stimuli) {
  /** Its only stimulus, or the first that is trained on. */
  public OpenStimulus first() {
    return stimuli.get(0);
  }

  /** Those to compare, each through all stimuli. */
  public List<FeatureSet> featureSets() {
    return IntStream.range(0, first().featureSets().size())
        .mapToObj(k -> stimuli.stream().map(opened -> opened.featureSets().get(k)).toList())
        .map(FeatureSet::ofAll)
        .toList();
  }

  /** What is searched for replays, through all stimuli. */
  public FeatureSet shown() {
    return FeatureSet.ofAll(stimuli.stream().map(OpenStimulus::shown).toList());
  }

  public Recording recording() {
    return new Recording(stimuli.stream().map(OpenStimulus::stimulus).toList());
  }
}
