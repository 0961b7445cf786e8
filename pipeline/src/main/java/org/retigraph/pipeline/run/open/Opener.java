package org.retigraph.pipeline.run.open;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.Movie;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.Inputs;
import org.retigraph.pipeline.experiment.StimulusEntry;
import org.retigraph.pipeline.experiment.StimulusPart;
import org.retigraph.pipeline.input.movie.OpenMovie;
import org.retigraph.pipeline.input.recording.Stimulus;
import org.retigraph.pipeline.input.recording.Use;
import org.retigraph.pipeline.stage.extract.FeatureSet;
import org.retigraph.pipeline.util.RunLog;

/**
 * Opens experiments' stimuli and spikes, and makes them fit each other. A single stimulus is a
 * session of one, and a saved model's new input is a test stimulus on that model's screen.
 *
 * <ol>
 *   <li>{@link StimulusPart} gives each stimulus its own settings.
 *   <li>{@link SessionMovies} brings the movies to one grey mapping and one {@link Screen}. Ready
 *       features cannot be changed, and must agree as they are.
 *   <li>{@link SessionSpikes} puts the spikes into each stimulus's frames, and matches the cells.
 * </ol>
 */
public final class Opener {
  private final Resources resources;
  private final SessionSpikes spikes;

  /** By their fingerprints. */
  private final Map<String, Movie> movies = new HashMap<>();

  /**
   * However many experiments it opens, it reads each file of spikes once, and decodes each movie
   * once.
   */
  public Opener(Resources resources) {
    this.resources = resources;
    spikes = new SessionSpikes(resources.log());
  }

  /** An experiment's stimuli, each with its spikes. */
  public OpenRecording recording(Experiment experiment) {
    List<StimulusPart> parts = parts(experiment);
    parts.forEach(spikes::of);
    OpenRecording shown = open(experiment, parts, Optional.empty());
    return new OpenRecording(shown.experiment(), told(spikes.addTo(shown.stimuli())));
  }

  /** An experiment's stimuli alone. Spikes are read only where they settle axes or a frame rate. */
  public OpenRecording stimuli(Experiment experiment) {
    return open(experiment, parts(experiment), Optional.empty());
  }

  /**
   * An experiment's only stimulus as a saved model's test, with its spikes if there are any.
   *
   * @param cells those that the model was trained on, if its file says
   */
  public OpenStimulus test(Experiment experiment, Screen screen, Optional<TrainedCells> cells) {
    experiment.requireDownloads();
    OpenStimulus shown =
        open(experiment, List.of(StimulusPart.test(experiment)), Optional.of(screen)).first();
    if (experiment.inputs().spikes().isEmpty()) {
      return shown;
    }
    OpenStimulus recorded = spikes.addTo(List.of(shown)).get(0);
    return told(List.of(cells.map(known -> spikes.matched(recorded, known)).orElse(recorded)))
        .get(0);
  }

  /** Still images whose classes are to be predicted. */
  public OpenRecording classes(Experiment experiment) {
    OpenRecording opened = stimuli(experiment);
    told(opened.stimuli());
    return opened;
  }

  /** Says what was read. */
  private List<OpenStimulus> told(List<OpenStimulus> opened) {
    List<Stimulus> stimuli = opened.stream().map(OpenStimulus::stimulus).toList();
    resources.log().overview(leftOut -> Overview.of(stimuli, leftOut), resources.progress());
    return opened;
  }

  private static List<StimulusPart> parts(Experiment experiment) {
    experiment.requireDownloads();
    List<StimulusPart> parts = StimulusPart.of(experiment);
    if (!parts.get(0).alone()) {
      requireOneKind(parts);
    }
    return SessionSpikes.sharing(parts);
  }

  private OpenRecording open(Experiment whole, List<StimulusPart> parts, Optional<Screen> given) {
    if (!whole.hasReadyFeatures()) {
      return new SessionMovies(spikes, this::copying, resources).open(whole, parts, given);
    }
    RunLog log = resources.log();
    List<OpenStimulus> opened = new ArrayList<>();
    for (StimulusPart part : parts) {
      OpenStimulus own = part.naming(log, () -> OpenStimulus.ofFeatures(part, spikes, log));
      opened.add(
          opened.isEmpty() ? own : part.naming(log, () -> requireSameFeatures(own, opened.get(0))));
    }
    return new OpenRecording(whole, opened);
  }

  private OpenMovie copying(OpenMovie opened) {
    return new OpenMovie(
        movies.computeIfAbsent(opened.fingerprint(), unused -> new CopyingMovie(opened.movie())),
        opened.settings(),
        opened.fingerprint());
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
    if (Screen.differ(first.stimulus().rate(), own.stimulus().rate())) {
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
}
