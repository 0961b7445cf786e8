package org.retigraph.pipeline.run.open;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.Movie;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.Inputs;
import org.retigraph.pipeline.experiment.StimulusPart;
import org.retigraph.pipeline.input.movie.OpenMovie;
import org.retigraph.pipeline.input.movie.Stills;
import org.retigraph.pipeline.input.recording.Stimulus;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.input.spikes.Spikes;
import org.retigraph.pipeline.stage.extract.FeatureDescription;
import org.retigraph.pipeline.stage.extract.FeatureFile;
import org.retigraph.pipeline.stage.extract.FeatureSet;
import org.retigraph.pipeline.stage.extract.FeatureSettings;
import org.retigraph.pipeline.stage.extract.Recipe;
import org.retigraph.pipeline.stage.split.FrameRange;
import org.retigraph.pipeline.stage.split.Lookback;
import org.retigraph.pipeline.stage.split.ProtocolSettings;
import org.retigraph.pipeline.stage.train.ModelChain;
import org.retigraph.pipeline.stage.train.rate.RateChain;
import org.retigraph.pipeline.util.RunLog;

/**
 * A movie, images or ready features: opened and checked, but not yet extracted.
 *
 * @param part with what the files settled filled in
 * @param featureSets those to compare
 * @param shown what is searched for replays: a movie's thumbnails, or the ready features
 * @param asShown the frames before any resampling, to which its spikes are timed
 */
public record OpenStimulus(
    StimulusPart part,
    Stimulus stimulus,
    List<FeatureSet> featureSets,
    FeatureSet shown,
    AsShown asShown) {
  /**
   * A stimulus's own frames.
   *
   * @param stated the rate that its file or the user gives
   * @param rate the same, or else that of its recorded frame times
   */
  record AsShown(int frames, Optional<FrameRate> stated, Optional<FrameRate> rate) {
    /** If nothing says how fast it was shown, it is taken to be as fast as another. */
    AsShown orAt(Optional<FrameRate> other) {
      return rate.isPresent() ? this : new AsShown(frames, other, other);
    }
  }

  /** Opens ready features. The spikes' length may settle their axes. */
  static OpenStimulus ofFeatures(StimulusPart part, SessionSpikes spikes, RunLog log) {
    Inputs inputs = part.experiment().inputs();
    FeatureFile file =
        new FeatureFile(
            inputs.features().orElseThrow(),
            inputs.featureAxes(),
            spikes.ifGiven(part).map(Spikes::frames).orElseGet(OptionalInt::empty),
            part.experiment().settings().get(FeatureSettings.class),
            log);
    Optional<FeatureDescription> description = file.description();
    Optional<FrameRate> stated =
        part.rate(description.flatMap(FeatureDescription::rate).map(FrameRate::parse));
    Optional<FrameRate> rate = stated.or(() -> spikes.recordedRate(part));
    int[] ids =
        description
            .flatMap(FeatureDescription::images)
            .map(images -> images.stream().mapToInt(Integer::intValue).toArray())
            .orElseGet(() -> Rows.all(file.info().frames()));
    Stimulus stimulus = stimulus(part, ids, Optional.empty(), Optional.empty(), rate);
    FeatureSet set =
        new FeatureSet(
            description.map(FeatureDescription::recipe).orElse(Recipe.UNKNOWN),
            List.of(
                new FeatureSet.Sources(List.of(file), needed(part.experiment(), stimulus, log))));
    return new OpenStimulus(
        part, stimulus, List.of(set), set, new AsShown(ids.length, stated, rate));
  }

  /** A movie, resampled if it must be to fit a screen, or still images as they are. */
  static OpenStimulus ofPixels(
      StimulusPart part,
      OpenMovie opened,
      Optional<Stills> stills,
      AsShown asShown,
      Screen screen,
      UnaryOperator<OpenMovie> copying,
      Resources resources) {
    Experiment experiment = part.experiment();
    if (stills.isPresent() && experiment.stages().transforms().reach() > 0) {
      throw new InputException(
          "Still images have no time, so no transform can reach back in it. Leave out change:LAG"
              + " and lags:N.");
    }
    OpenMovie fitted =
        copying.apply(
            stills.isPresent() ? opened : screen.fit(opened, asShown.rate(), resources.log()));
    Stimulus stimulus =
        stimulus(
            part,
            stills.map(Stills::ids).orElseGet(() -> Rows.all(fitted.movie().frameCount())),
            Optional.of(fitted.movie()),
            stills,
            stills.isEmpty() && Screen.differ(screen.rate(), asShown.rate())
                ? screen.rate()
                : asShown.rate());
    MovieFeatures features =
        new MovieFeatures(
            experiment, fitted, needed(experiment, stimulus, resources.log()), resources);
    return new OpenStimulus(part, stimulus, features.sets(), features.thumbnails(), asShown);
  }

  private static Stimulus stimulus(
      StimulusPart part,
      int[] ids,
      Optional<Movie> movie,
      Optional<Stills> stills,
      Optional<FrameRate> rate) {
    boolean loop = part.experiment().inputs().loop();
    return new Stimulus(part.name(), part.use(), ids, movie, stills, rate, loop, Optional.empty());
  }

  /** The frames in use, and those before them that the transforms and the models read. */
  private static BitSet needed(Experiment experiment, Stimulus stimulus, RunLog log) {
    FrameRange range =
        FrameRange.within(
            stimulus.frames(), experiment.settings().get(ProtocolSettings.class).frames());
    List<ModelChain> chains = experiment.stages(log).chains(stimulus.rate());
    if (chains.stream()
        .anyMatch(own -> own instanceof RateChain chain && chain.hertz().isEmpty())) {
      log.note(
          "The frame rate is not known, so rate models take it to be 60 Hz when they look back."
              + " Give --rate if it is higher.");
    }
    int from = range.from() - reach(experiment, chains.stream());
    BitSet needed = new BitSet();
    needed.set(Math.max(0, from), range.to());
    if (stimulus.loop() && from < 0) {
      needed.set(Math.max(0, stimulus.frames() + from), stimulus.frames());
    }
    return needed;
  }

  /** The earlier frames whose vectors the transforms and some models may read. */
  private static int reach(Experiment experiment, Stream<ModelChain> chains) {
    return chains
        .mapToInt(ModelChain::reach)
        .max()
        .orElseGet(experiment.stages().transforms()::reach);
  }

  public Experiment experiment() {
    return part.experiment();
  }

  /** Whether its frames were resampled to fit a screen. */
  public boolean resampled() {
    return stimulus.movie().orElse(null) instanceof CopyingMovie own
        && OpenMovie.isResampled(own.source());
  }

  OpenStimulus withSpikes(SpikeCounts counts) {
    return new OpenStimulus(part, stimulus.withSpikes(counts), featureSets, shown, asShown);
  }

  /** How far the longest window looks back, if this many earlier vectors are read as well. */
  public Lookback lookback(int reach) {
    return lookback(features -> reach);
  }

  /** The same with what the transforms and each feature set's own models read. */
  public Lookback lookback(List<ModelChain> chains) {
    return lookback(
        features ->
            reach(
                experiment(),
                chains.stream().filter(own -> experiment().pairs(own.name(), features))));
  }

  private Lookback lookback(ToIntFunction<String> reach) {
    return featureSets.stream()
        .flatMap(
            set ->
                set.parts().stream()
                    .map(info -> Lookback.of(info, reach.applyAsInt(set.name()), stimulus.loop())))
        .reduce(Lookback::max)
        .orElseThrow();
  }
}
