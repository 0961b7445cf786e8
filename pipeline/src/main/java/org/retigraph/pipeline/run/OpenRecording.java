package org.retigraph.pipeline.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.Inputs;
import org.retigraph.pipeline.experiment.StimulusEntry;
import org.retigraph.pipeline.experiment.StimulusPart;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.input.recording.Use;
import org.retigraph.pipeline.input.spikes.Spikes;
import org.retigraph.pipeline.stage.extract.FeatureDescription;
import org.retigraph.pipeline.stage.extract.FeatureSet;
import org.retigraph.pipeline.util.settings.Values;

/**
 * All of an experiment's stimuli, opened and made to fit each other. Nothing is extracted yet.
 *
 * @param experiment with what its files settled filled in
 * @param stimuli with those that are trained on first
 */
public record OpenRecording(Experiment experiment, List<OpenStimulus> stimuli) {
  /** Opens the stimuli. Several need their spikes too, whose timing may settle their rates. */
  public static OpenRecording of(Experiment experiment, Resources resources) {
    return experiment.stimuli().isEmpty()
        ? of(OpenStimulus.of(experiment, OptionalInt.empty(), resources))
        : new SessionSpikes(resources).open(experiment);
  }

  static OpenRecording of(OpenStimulus only) {
    return new OpenRecording(only.experiment(), List.of(only));
  }

  static OpenRecording ofSeveral(
      Experiment experiment,
      List<StimulusPart> parts,
      Function<StimulusPart, Spikes> spikes,
      Resources resources) {

    requireOneKind(parts);
    if (!experiment.hasReadyFeatures()) {
      return new SessionMovies(experiment, parts, spikes, resources).open();
    }
    List<OpenStimulus> opened = new ArrayList<>();
    for (StimulusPart part : parts) {
      OptionalInt count = spikes.apply(part).frames();
      OpenStimulus own =
          part.naming(resources.log(), () -> withRate(part, count, resources)).as(part);
      opened.add(
          part.naming(
              resources.log(),
              () -> requireSameFeatures(own, opened.isEmpty() ? own : opened.get(0))));
    }
    return new OpenRecording(experiment, opened);
  }

  /** Ready features take the experiment's rate, unless they state their own. */
  private static OpenStimulus withRate(StimulusPart part, OptionalInt frames, Resources resources) {
    boolean stated =
        part.experiment().inputs().rate().isPresent()
            || FeatureDescription.beside(part.experiment().inputs().features().orElseThrow().file())
                .flatMap(FeatureDescription::rate)
                .isPresent();
    return OpenStimulus.of(
        stated
            ? part.experiment()
            : part.experiment().with("rate", Values.format(part.sharedRate())),
        frames,
        resources);
  }

  private static void requireOneKind(List<StimulusPart> parts) {
    for (StimulusPart part : parts) {
      Inputs inputs = part.experiment().inputs();
      if (inputs.images().isPresent()) {
        throw new InputException(
            "Still images cannot be joined with other stimuli. Run them on their own.");
      }
      if (inputs.movie().isEmpty() && inputs.features().isEmpty()) {
        throw StimulusEntry.about(
            part.name(),
            new InputException("There is nothing to show. Give --movie or --features."));
      }
      if (inputs.movie().isPresent() != parts.get(0).experiment().inputs().movie().isPresent()) {
        throw new InputException(
            "Of the stimuli '"
                + parts.get(0).name()
                + "' and '"
                + part.name()
                + "', one is a movie and one is ready features. Give both in the same way.");
      }
    }
    if (parts.stream().allMatch(part -> part.use() == Use.TEST)) {
      throw new InputException(
          "Every stimulus is a test stimulus, so there is nothing to train on. Give --movie, or a"
              + " stimulus with the use train or both.");
    }
    if (parts.stream().allMatch(part -> part.use() == Use.TRAIN)) {
      throw new InputException(
          "Every stimulus has the use train, so none would be scored. Give one the use test or"
              + " both.");
    }
  }

  private static OpenStimulus requireSameFeatures(OpenStimulus own, OpenStimulus first) {
    FeatureSet ours = own.featureSets().get(0);
    FeatureSet theirs = first.featureSets().get(0);
    String other = "'" + first.stimulus().name() + "'";
    int width = ours.parts().get(0).layout().size();
    int wanted = theirs.parts().get(0).layout().size();
    if (width != wanted) {
      throw new InputException(
          "It has "
              + width
              + " features, but "
              + other
              + " has "
              + wanted
              + ". Make them in the same way.");
    }
    Optional<String> key = theirs.recipe().differenceFrom(ours.recipe());
    if (key.isPresent()) {
      throw new InputException(
          "Its features have "
              + key.get()
              + "="
              + ours.recipe().settings().get(key.get())
              + ", but those of "
              + other
              + " have "
              + theirs.recipe().settings().get(key.get())
              + ". Extract them with the same, or give the movies themselves.");
    }
    if (new Screen(other, new FrameSize(1, 1), first.stimulus().rate())
        .differsInRate(own.stimulus().rate())) {
      throw new InputException(
          "It runs at "
              + own.stimulus().rate().orElseThrow()
              + " Hz, but "
              + other
              + " at "
              + first.stimulus().rate().orElseThrow()
              + ". Ready features cannot be resampled, so give the movies themselves.");
    }
    return own;
  }

  /** Those to compare, each through all stimuli. */
  public List<FeatureSet> featureSets() {
    return IntStream.range(0, stimuli.get(0).featureSets().size())
        .mapToObj(k -> stimuli.stream().map(opened -> opened.featureSets().get(k)).toList())
        .map(FeatureSet::ofAll)
        .toList();
  }

  /** What is searched for replays, through all stimuli. */
  FeatureSet shown() {
    return FeatureSet.ofAll(stimuli.stream().map(OpenStimulus::shown).toList());
  }

  Recording recording() {
    return new Recording(stimuli.stream().map(OpenStimulus::stimulus).toList());
  }
}
