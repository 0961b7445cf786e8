package org.retigraph.pipeline.run;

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
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.Inputs;
import org.retigraph.pipeline.input.movie.MovieSettings;
import org.retigraph.pipeline.input.movie.OpenMovie;
import org.retigraph.pipeline.input.movie.Stills;
import org.retigraph.pipeline.stage.extract.Extracted;
import org.retigraph.pipeline.stage.extract.FeatureDescription;
import org.retigraph.pipeline.stage.extract.FeatureFile;
import org.retigraph.pipeline.stage.extract.FeatureSettings;
import org.retigraph.pipeline.stage.extract.FeatureSource;
import org.retigraph.pipeline.stage.extract.Recipe;
import org.retigraph.pipeline.util.Digest;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;

/**
 * An experiment's movie, images or ready features: opened and checked, but not yet extracted.
 *
 * @param experiment with what the files settled filled in
 * @param sets the feature sets to compare, each as the sources that are joined in it
 */
public record Stimulus(
    Experiment experiment,
    List<List<FeatureSource>> sets,
    Optional<Movie> movie,
    Optional<Stills> stills,
    Optional<FrameRate> rate) {
  /**
   * Opens the stimulus.
   *
   * @param frames how many frames there are, if the spikes say so; it may settle the axes
   */
  public static Stimulus open(Experiment experiment, OptionalInt frames, Resources resources) {
    Inputs inputs = experiment.inputs();
    RunLog log = resources.log();
    experiment.requireDownloads();
    if (inputs.features().isPresent()) {
      FeatureFile file =
          new FeatureFile(
              inputs.features().get(),
              inputs.featureAxes(),
              frames,
              experiment.settings().get(FeatureSettings.class),
              log);
      Optional<FrameRate> rate =
          inputs
              .rate()
              .or(() -> file.description().flatMap(FeatureDescription::rate).map(FrameRate::parse));
      return new Stimulus(
          experiment, List.of(List.of(file)), Optional.empty(), Optional.empty(), rate);
    }
    Function<Source, OpenMovie> opener =
        source ->
            OpenMovie.of(
                source, inputs.movieAxes(), experiment.settings().get(MovieSettings.class), log);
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
    if (stills.isPresent() && experiment.transforms().reach() > 0) {
      throw new InputException(
          "Still images have no time, so no transform can reach back in it. Leave out change:LAG"
              + " and lags:N.");
    }
    Experiment settled = experiment.with(opened.settings());
    Function<String, FeatureSource> source =
        name -> {
          Extractor extractor = settled.extractor(name, opened.movie().size());
          String fingerprint =
              new Digest()
                  .add(
                      opened.fingerprint(),
                      settled.extractorFingerprint(name, log),
                      Boolean.toString(stills.isPresent()))
                  .hex();
          return Extracted.of(
              name,
              opened.movie(),
              stills.isPresent() ? Stills.holding(extractor) : extractor,
              inputs.loop(),
              fingerprint,
              resources);
        };
    List<List<FeatureSource>> sets =
        experiment.design().featureSets().stream()
            .map(names -> names.stream().map(source).toList())
            .toList();
    return new Stimulus(
        settled, sets, Optional.of(opened.movie()), stills, inputs.rate().or(opened.movie()::rate));
  }

  /** The sources that come from an extractor, in order. */
  public List<Extracted> extracted() {
    return sets.stream()
        .flatMap(List::stream)
        .filter(Extracted.class::isInstance)
        .map(Extracted.class::cast)
        .toList();
  }

  /** Has the workspace's cluster, if there is one, put the extracted chunks into the cache. */
  void extractOnCluster() {
    experiment
        .workspace()
        .cluster()
        .extract(
            experiment,
            extracted().stream()
                .flatMap(source -> source.extraction().chunks().stream().map(source::key)));
  }

  public int frames() {
    return sets.get(0).get(0).info().frames();
  }

  /** The number by which users know a frame: for a still image, its position in its source. */
  public int id(int frame) {
    Optional<List<Integer>> listed =
        sets.get(0).get(0) instanceof FeatureFile file
            ? file.description().flatMap(FeatureDescription::images)
            : Optional.empty();
    return stills
        .map(images -> images.ids()[frame])
        .or(() -> listed.map(ids -> ids.get(frame)))
        .orElse(frame);
  }

  /** How far back the longest window and the transforms look together. */
  public Lookback reach() {
    int back = experiment.transforms().reach();
    return sets.stream()
        .flatMap(List::stream)
        .map(FeatureSource::info)
        .map(
            info -> {
              boolean wraps = experiment.inputs().loop() && info.firstFrame() == 0;
              // Rows whose windows wrapped round are as unwanted as missing ones, unless --loop
              // says otherwise.
              return new Lookback(
                  wraps ? 0 : Math.max(info.firstFrame(), info.window() - 1) + back,
                  info.window() + back);
            })
        .reduce(Lookback::max)
        .orElseThrow();
  }

  /** How one feature set is made from a movie. */
  public Recipe recipe(List<FeatureSource> set, RunLog log) {
    if (set.get(0) instanceof FeatureFile file) {
      return file.description().map(FeatureDescription::recipe).orElse(Recipe.UNKNOWN);
    }
    List<String> names = set.stream().map(source -> source.info().name()).toList();
    Map<String, String> settings = new TreeMap<>(Map.of("extractor", String.join("+", names)));
    Map<String, String> checksums = new TreeMap<>();
    Stream.concat(Stream.of("movie"), names.stream())
        .map(experiment.settings()::group)
        .forEach(
            group -> {
              settings.putAll(group.texts());
              group.files().forEach((key, file) -> checksums.put(key, log.checksum(file)));
            });
    return new Recipe(settings, checksums, stills.isPresent());
  }
}
