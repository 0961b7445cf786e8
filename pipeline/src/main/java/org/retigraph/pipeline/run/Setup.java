package org.retigraph.pipeline.run;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.input.movie.Stills;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.input.recording.Use;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.stage.extract.FeatureMatrix;
import org.retigraph.pipeline.stage.extract.FeatureSet;
import org.retigraph.pipeline.stage.group.PopulationSettings;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.group.Target;
import org.retigraph.pipeline.stage.group.TrainSettings;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.ScoredStimulus;
import org.retigraph.pipeline.stage.split.SplitTarget;
import org.retigraph.pipeline.stage.split.Splitting;
import org.retigraph.pipeline.stage.train.Combination;
import org.retigraph.pipeline.stage.train.ModelChain;

/**
 * An experiment whose inputs have been opened and found to fit together. Nothing is extracted yet.
 *
 * @param experiment with what its files settled filled in
 * @param comparedFeatureSets the feature sets of all experiments that share its frames, its own
 *     among them
 * @param shown what is searched for replays in all those experiments; nothing if none is looked for
 * @param crossValidation its cross-validation, as far as that is known without the features
 */
record Setup(
    Experiment experiment,
    Recording recording,
    List<FeatureSet> featureSets,
    List<FeatureSet> comparedFeatureSets,
    List<FeatureSet> shown,
    CrossValidation crossValidation,
    List<ModelChain> chains) {

  /** The counts, with the repeat that is in use. */
  SpikeRaster spikes() {
    List<SpikeCounts> counts = recording.spikes();
    int repeats = counts.stream().mapToInt(SpikeCounts::repeats).max().orElseThrow();
    return new SpikeRaster(counts, crossValidation.repeat(repeats));
  }

  /** By stimulus, the repeats that the folds may divide among them; only models' folds can. */
  List<Integer> repeats() {
    return chains.isEmpty()
        ? Collections.nCopies(recording.stimuli().size(), 1)
        : Splitting.repeats(crossValidation, recording);
  }

  /** The targets that {@code --target} makes of some spikes. */
  List<Target> group(SpikeRaster spikes) {
    PopulationSettings settings = experiment.settings().get(PopulationSettings.class);
    return experiment.design().target().group(spikes, settings, crossValidation.seed());
  }

  /** The classes to predict, if still images were shown. */
  Optional<Stills.Classes> imageClasses() {
    return recording.stills().flatMap(Stills::classes);
  }

  /** Refuses targets that some model cannot predict, or that could not be split. */
  void check(List<Target> targets) {
    Splitting.check(
        targets, crossValidation, recording.stills().isEmpty() && Collections.max(repeats()) > 1);
    if (targets.size() == 1 || targets.get(1).kind() == Target.Kind.COMPONENT) {
      requireObserved(targets.get(0));
    }
    Response first = targets.get(0).responseGiven().apply(crossValidation.frames());
    chainsFor(first).forEach(chain -> chain.fittedTo(first));
  }

  /** What a reader must know about how the models predict a target. */
  Stream<String> caveats(Target target) {
    Response response = target.responseGiven().apply(crossValidation.frames());
    return chainsFor(response).stream().flatMap(chain -> chain.caveat(response).stream());
  }

  private List<ModelChain> chainsFor(Response response) {
    TrainSettings settings = experiment.settings().get(TrainSettings.class);
    return chains.stream()
        .map(chain -> chain.suitedTo(response, settings, crossValidation))
        .toList();
  }

  private void requireObserved(Target target) {
    Response response = target.responseGiven().apply(crossValidation.frames());
    for (ScoredStimulus stimulus : crossValidation.scored(recording)) {
      if (stimulus.use() == Use.TEST && response.observed(stimulus.frames()).length == 0) {
        throw new InputException(
            "The target '"
                + target.name()
                + "' cannot be scored on '"
                + stimulus.name()
                + "', because in every frame there one of its cells ("
                + response.describeCells()
                + ") is missing. Choose cells that were recorded, or use --target rates or each.");
      }
    }
  }

  /** Combines every target with every feature set and every model. */
  Plan plan(List<SplitTarget> targets, List<FeatureMatrix> features, CrossValidation settled) {

    List<List<Combination>> byTarget = new ArrayList<>();
    for (SplitTarget target : targets) {
      List<Combination> own = new ArrayList<>();
      for (FeatureMatrix matrix : features) {
        chainsFor(target.whole()).stream()
            .filter(chain -> experiment.pairs(chain.name(), matrix.name()))
            .forEach(chain -> own.add(new Combination(target, matrix, chain, settled)));
      }
      byTarget.add(own);
    }
    return new Plan(experiment, recording, settled, byTarget);
  }
}
