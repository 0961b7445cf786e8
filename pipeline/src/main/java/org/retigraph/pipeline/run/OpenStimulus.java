package org.retigraph.pipeline.run;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.retigraph.extractors.Extractor;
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
import org.retigraph.pipeline.stage.extract.Extracted;
import org.retigraph.pipeline.stage.extract.FeatureDescription;
import org.retigraph.pipeline.stage.extract.FeatureFile;
import org.retigraph.pipeline.stage.extract.FeatureSet;
import org.retigraph.pipeline.stage.extract.FeatureSettings;
import org.retigraph.pipeline.stage.extract.FeatureSource;
import org.retigraph.pipeline.stage.extract.Recipe;
import org.retigraph.pipeline.stage.split.FrameRange;
import org.retigraph.pipeline.stage.split.Lookback;
import org.retigraph.pipeline.stage.split.ProtocolSettings;
import org.retigraph.pipeline.util.Digest;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;

/**
 * An experiment's movie, images or ready features: opened and checked, but not yet extracted.
 *
 * @param experiment with what the files settled filled in
 * @param featureSets those to compare
 */
public record OpenStimulus(Experiment experiment, Stimulus stimulus, List<FeatureSet> featureSets) {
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
    return new OpenStimulus(
        experiment, stimulus, List.of(new FeatureSet(recipe, List.of(sources))));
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
    BitSet needed = needed(experiment, stimulus, log);
    List<FeatureSet> sets = new ArrayList<>();
    for (List<String> names : experiment.design().featureSets()) {
      List<FeatureSource> joined =
          names.stream().map(name -> source(name, experiment, opened, resources)).toList();
      sets.add(
          new FeatureSet(
              recipe(names, experiment, log), List.of(new FeatureSet.Sources(joined, needed))));
    }
    return new OpenStimulus(experiment, stimulus, sets);
  }

  private static FeatureSource source(
      String name, Experiment experiment, OpenMovie opened, Resources resources) {
    StageFactory stages = new StageFactory(experiment, resources.log());
    boolean stills = experiment.inputs().images().isPresent();
    Extractor extractor = stages.extractor(name, opened.movie().size());
    return Extracted.of(
        name,
        opened.movie(),
        stills ? Stills.holding(extractor) : extractor,
        experiment.inputs().loop(),
        new Digest()
            .add(opened.fingerprint(), stages.extractorFingerprint(name), Boolean.toString(stills))
            .hex(),
        resources);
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

  private static Recipe recipe(List<String> extractors, Experiment experiment, RunLog log) {
    Map<String, String> settings = new TreeMap<>(Map.of("extractor", String.join("+", extractors)));
    Map<String, String> checksums = new TreeMap<>();
    Stream.concat(Stream.of("movie"), extractors.stream())
        .map(experiment.settings()::group)
        .forEach(
            group -> {
              settings.putAll(group.texts());
              group.files().forEach((key, file) -> checksums.put(key, log.checksum(file)));
            });
    return new Recipe(settings, checksums, experiment.inputs().images().isPresent());
  }

  OpenStimulus withSpikes(SpikeCounts counts) {
    return new OpenStimulus(experiment, stimulus.withSpikes(counts), featureSets);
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
