package org.retigraph.pipeline.run;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.Movie;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.Inputs;
import org.retigraph.pipeline.experiment.StageFactory;
import org.retigraph.pipeline.input.movie.MovieSettings;
import org.retigraph.pipeline.input.movie.OpenMovie;
import org.retigraph.pipeline.input.movie.Stills;
import org.retigraph.pipeline.input.recording.Stimulus;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.stage.extract.FeatureDescription;
import org.retigraph.pipeline.stage.extract.FeatureFile;
import org.retigraph.pipeline.stage.extract.FeatureSet;
import org.retigraph.pipeline.stage.extract.FeatureSettings;
import org.retigraph.pipeline.stage.extract.Recipe;
import org.retigraph.pipeline.stage.split.FrameRange;
import org.retigraph.pipeline.stage.split.Lookback;
import org.retigraph.pipeline.stage.split.ProtocolSettings;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;

/**
 * An experiment's movie, images or ready features: opened and checked, but not yet extracted.
 *
 * @param experiment with what the files settled filled in
 * @param featureSets those to compare
 * @param shown what is searched for replays: a movie's thumbnails, or the ready features
 */
public record OpenStimulus(
    Experiment experiment, Stimulus stimulus, List<FeatureSet> featureSets, FeatureSet shown) {
  /**
   * Opens the stimulus, without its spikes.
   *
   * @param frames how many frames there are, if the spikes say so; it may settle the axes
   */
  public static OpenStimulus of(Experiment experiment, OptionalInt frames, Resources resources) {
    experiment.requireDownloads();
    return experiment.inputs().features().isPresent()
        ? ofFeatures(experiment, frames, resources.log())
        : ofPixels(experiment, resources);
  }

  private static OpenStimulus ofFeatures(Experiment experiment, OptionalInt frames, RunLog log) {
    Inputs inputs = experiment.inputs();
    FeatureFile file =
        new FeatureFile(
            inputs.features().orElseThrow(),
            inputs.featureAxes(),
            frames,
            experiment.settings().get(FeatureSettings.class),
            log);
    Optional<FeatureDescription> description = file.description();
    Stimulus stimulus =
        new Stimulus(
            Stimulus.MAIN,
            description
                .flatMap(FeatureDescription::images)
                .map(ids -> ids.stream().mapToInt(Integer::intValue).toArray())
                .orElseGet(() -> Rows.all(file.info().frames())),
            Optional.empty(),
            Optional.empty(),
            inputs
                .rate()
                .or(() -> description.flatMap(FeatureDescription::rate).map(FrameRate::parse)),
            inputs.loop(),
            Optional.empty());
    Recipe recipe = description.map(FeatureDescription::recipe).orElse(Recipe.UNKNOWN);
    FeatureSet.Sources sources =
        new FeatureSet.Sources(List.of(file), needed(experiment, stimulus, log));
    FeatureSet set = new FeatureSet(recipe, List.of(sources));
    return new OpenStimulus(experiment, stimulus, List.of(set), set);
  }

  private static OpenStimulus ofPixels(Experiment given, Resources resources) {
    Inputs inputs = given.inputs();
    RunLog log = resources.log();
    Function<Source, OpenMovie> opener =
        source ->
            OpenMovie.of(
                source, inputs.movieAxes(), given.settings().get(MovieSettings.class), log);
    Optional<Stills> stills =
        inputs
            .images()
            .map(images -> Stills.open(images, inputs.labels(), inputs.classes(), opener, log));
    OpenMovie opened =
        stills
            .map(Stills::opened)
            .or(() -> inputs.movie().map(opener))
            .orElseThrow(
                () ->
                    new InputException(
                        "There is no stimulus. Give --movie, --features or --images."));
    Experiment experiment = given.with(opened.settings()).suitedTo(opened.movie());
    if (stills.isPresent() && new StageFactory(experiment, log).transforms().reach() > 0) {
      throw new InputException(
          "Still images have no time, so no transform can reach back in it. Leave out change:LAG"
              + " and lags:N.");
    }
    Movie movie = opened.movie();
    Stimulus stimulus =
        new Stimulus(
            Stimulus.MAIN,
            stills.map(Stills::ids).orElseGet(() -> Rows.all(movie.frameCount())),
            Optional.of(movie),
            stills,
            inputs.rate().or(movie::rate),
            inputs.loop(),
            Optional.empty());
    MovieFeatures features =
        new MovieFeatures(experiment, opened, needed(experiment, stimulus, log), resources);
    return new OpenStimulus(experiment, stimulus, features.sets(), features.thumbnails());
  }

  /** The frames in use, and those before them that the transforms and the models read. */
  private static BitSet needed(Experiment experiment, Stimulus stimulus, RunLog log) {
    FrameRange range =
        FrameRange.within(
            stimulus.frames(), experiment.settings().get(ProtocolSettings.class).frames());
    int from = range.from() - new StageFactory(experiment, log).reach(stimulus.rate());
    BitSet needed = new BitSet();
    needed.set(Math.max(0, from), range.to());
    if (stimulus.loop() && from < 0) {
      needed.set(Math.max(0, stimulus.frames() + from), stimulus.frames());
    }
    return needed;
  }

  OpenStimulus withSpikes(SpikeCounts counts) {
    return new OpenStimulus(experiment, stimulus.withSpikes(counts), featureSets, shown);
  }

  /** How far the longest window looks back, if this many earlier vectors are read as well. */
  public Lookback lookback(int reach) {
    return featureSets.stream()
        .flatMap(set -> set.parts().stream())
        .map(info -> Lookback.of(info, reach, stimulus.loop()))
        .reduce(Lookback::max)
        .orElseThrow();
  }
}
