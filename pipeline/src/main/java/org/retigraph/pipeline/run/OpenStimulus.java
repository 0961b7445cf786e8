package org.retigraph.pipeline.run;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.Movie;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.Inputs;
import org.retigraph.pipeline.experiment.StimulusPart;
import org.retigraph.pipeline.input.movie.MovieSettings;
import org.retigraph.pipeline.input.movie.OpenMovie;
import org.retigraph.pipeline.input.movie.Stills;
import org.retigraph.pipeline.input.recording.Stimulus;
import org.retigraph.pipeline.input.recording.Use;
import org.retigraph.pipeline.input.spikes.Recounting;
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
import org.retigraph.pipeline.stage.train.RateChain;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;

/**
 * An experiment's movie, images or ready features: opened and checked, but not yet extracted.
 *
 * @param experiment with what the files settled filled in
 * @param featureSets those to compare
 * @param shown what is searched for replays: a movie's thumbnails, or the ready features
 * @param asShown the frames before any resampling, to which its spikes are timed
 */
public record OpenStimulus(
    Experiment experiment,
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
  public record AsShown(int frames, Optional<FrameRate> stated, Optional<FrameRate> rate) {
    public static AsShown of(Movie movie, Optional<FrameRate> stated, Spikes recorded) {
      return new AsShown(movie.frameCount(), stated, stated.or(recorded::recordedRate));
    }

    static AsShown of(Stimulus stimulus) {
      return new AsShown(stimulus.frames(), stimulus.rate(), stimulus.rate());
    }

    /** If nothing says how fast it was shown, it is taken to be as fast as another. */
    public AsShown orAt(Optional<FrameRate> other) {
      return rate.isPresent() ? this : new AsShown(frames, other, other);
    }
  }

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
            Use.BOTH,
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
    return new OpenStimulus(experiment, stimulus, List.of(set), set, AsShown.of(stimulus));
  }

  private static OpenStimulus ofPixels(Experiment given, Resources resources) {
    Inputs inputs = given.inputs();
    RunLog log = resources.log();

    Optional<Stills> stills =
        inputs
            .images()
            .map(
                images ->
                    Stills.open(
                        images,
                        inputs.labels(),
                        inputs.classes(),
                        source -> openMovie(source, given, log),
                        log));
    OpenMovie opened = stills.map(Stills::opened).orElseGet(() -> openMovie(given, log));
    Experiment experiment = given.with(opened.settings()).suitedTo(opened.movie());
    if (stills.isPresent() && experiment.stages().transforms().reach() > 0) {
      throw new InputException(
          "Still images have no time, so no transform can reach back in it. Leave out change:LAG"
              + " and lags:N.");
    }
    return ofMovie(experiment, opened, inputs.rate().or(opened.movie()::rate), stills, resources);
  }

  /** An experiment's movie as its file has it. */
  public static OpenMovie openMovie(Experiment experiment, RunLog log) {
    return openMovie(
        experiment
            .inputs()
            .movie()
            .orElseThrow(
                () ->
                    new InputException(
                        "There is no stimulus. Give --movie, --features or --images.")),
        experiment,
        log);
  }

  private static OpenMovie openMovie(Source source, Experiment experiment, RunLog log) {
    return OpenMovie.of(
        source,
        experiment.inputs().movieAxes(),
        experiment.settings().get(MovieSettings.class),
        log);
  }

  /** A movie that was shown at some rate, resampled if it must be to fit a screen. */
  public static OpenStimulus onScreen(
      Experiment experiment,
      OpenMovie opened,
      AsShown asShown,
      Screen screen,
      Resources resources) {
    Optional<FrameRate> rate = asShown.rate();
    OpenMovie fitted = screen.fit(opened, rate, resources.log());
    OpenStimulus own =
        ofMovie(
            experiment,
            fitted,
            screen.differsInRate(rate) ? screen.rate() : rate,
            Optional.empty(),
            resources);
    return new OpenStimulus(experiment, own.stimulus, own.featureSets, own.shown, asShown);
  }

  private static OpenStimulus ofMovie(
      Experiment experiment,
      OpenMovie opened,
      Optional<FrameRate> rate,
      Optional<Stills> stills,
      Resources resources) {
    Stimulus stimulus = stimulus(experiment, opened.movie(), rate, stills);
    MovieFeatures features =
        new MovieFeatures(
            experiment, opened, needed(experiment, stimulus, resources.log()), resources);
    return new OpenStimulus(
        experiment, stimulus, features.sets(), features.thumbnails(), AsShown.of(stimulus));
  }

  private static Stimulus stimulus(
      Experiment experiment, Movie movie, Optional<FrameRate> rate, Optional<Stills> stills) {
    return new Stimulus(
        Stimulus.MAIN,
        Use.BOTH,
        stills.map(Stills::ids).orElseGet(() -> Rows.all(movie.frameCount())),
        Optional.of(movie),
        stills,
        rate,
        experiment.inputs().loop(),
        Optional.empty());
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
  static int reach(Experiment experiment, Stream<ModelChain> chains) {
    return chains
        .mapToInt(ModelChain::reach)
        .max()
        .orElseGet(experiment.stages().transforms()::reach);
  }

  /** Under the name and the use that its experiment gives it. */
  OpenStimulus as(StimulusPart part) {
    return new OpenStimulus(
        experiment, stimulus.named(part.name(), part.use()), featureSets, shown, asShown);
  }

  /** With the spikes counted in its frames. */
  OpenStimulus withSpikes(Spikes recorded, RunLog log) {
    SpikeCounts counts = recorded.perFrame(asShown.frames(), asShown.stated());
    if (stimulus.rate().equals(asShown.rate())) {
      return withSpikes(counts);
    }
    // Times are counted anew. Counts, and times between recorded frames, can only be shared out.
    return withSpikes(
        recorded.frames().isEmpty() && experiment.spikeSettings(log).frameTimes().isEmpty()
            ? recorded.perFrame(stimulus.frames(), stimulus.rate())
            : Recounting.of(
                    experiment.inputs().spikes().orElseThrow(),
                    counts,
                    asShown.rate().orElseThrow(),
                    log)
                .perFrame(stimulus.frames(), stimulus.rate()));
  }

  OpenStimulus withSpikes(SpikeCounts counts) {
    return new OpenStimulus(experiment, stimulus.withSpikes(counts), featureSets, shown, asShown);
  }

  /** How far the longest window looks back, if this many earlier vectors are read as well. */
  public Lookback lookback(int reach) {
    return lookback(features -> reach);
  }

  /** The same with a reach for each feature set, by its name. */
  Lookback lookback(ToIntFunction<String> reach) {
    return featureSets.stream()
        .flatMap(
            set ->
                set.parts().stream()
                    .map(info -> Lookback.of(info, reach.applyAsInt(set.name()), stimulus.loop())))
        .reduce(Lookback::max)
        .orElseThrow();
  }
}
