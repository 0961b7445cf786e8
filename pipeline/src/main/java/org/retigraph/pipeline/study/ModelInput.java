package org.retigraph.pipeline.study;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.Workspace;
import org.retigraph.pipeline.input.array.ArrayFiles;
import org.retigraph.pipeline.input.movie.MovieSettings;
import org.retigraph.pipeline.input.recording.Stimulus;
import org.retigraph.pipeline.input.text.TextTable;
import org.retigraph.pipeline.run.TestStimulus;
import org.retigraph.pipeline.run.open.OpenStimulus;
import org.retigraph.pipeline.run.open.Opener;
import org.retigraph.pipeline.run.open.Screen;
import org.retigraph.pipeline.run.open.TrainedCells;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.stage.extract.FeatureDescription;
import org.retigraph.pipeline.stage.extract.FeatureInfo;
import org.retigraph.pipeline.stage.extract.FeatureMatrix;
import org.retigraph.pipeline.stage.extract.FeatureSet;
import org.retigraph.pipeline.stage.extract.FeatureStore;
import org.retigraph.pipeline.stage.extract.Recipe;
import org.retigraph.pipeline.stage.split.Lookback;
import org.retigraph.pipeline.stage.train.Dataset;
import org.retigraph.pipeline.tabular.FeatureTable;
import org.retigraph.pipeline.util.io.DiskSpace;
import org.retigraph.pipeline.util.io.Source;

/**
 * New input for a saved model, as the features that it was trained on.
 *
 * @param ids for each frame, or row of a table, the number by which users know it
 * @param frames those that have enough frames before them to be predicted
 * @param rate that of those frames, if it is known
 * @param test the spikes that it evoked, if they were given
 */
record ModelInput(
    Dataset data, int[] ids, int[] frames, Optional<FrameRate> rate, Optional<TestStimulus> test) {
  /** Options that describe the new input, and are no part of the model. */
  private static final Set<String> INPUT_KEYS =
      Set.of(
          "movie-axes",
          "feature-axes",
          "loop",
          "rate",
          "seed",
          "spikes",
          "spike-axes",
          "movie.range",
          "movie.decoder",
          "movie.frame-shape",
          "features.window");

  /**
   * Opens a table, a features file or a movie.
   *
   * @param lookback the earlier frames that the model reads, besides those that its transforms do
   */
  static ModelInput open(
      SavedModel model,
      int lookback,
      Source input,
      Map<String, String> options,
      Workspace workspace,
      Resources resources) {
    options.keySet().stream()
        .filter(
            key ->
                !INPUT_KEYS.contains(key)
                    && !key.startsWith("spikes.")
                    && !model.card().recipe().sha256().containsKey(key))
        .findFirst()
        .ifPresent(
            key -> {
              throw new InputException(
                  "'" + key + "' cannot be changed after training. Leave it out, or train again.");
            });
    Experiment experiment = model.experiment(workspace);
    int reach = lookback + experiment.stages().transforms().reach();
    if (!Files.isDirectory(input.file())) {
      InputException.requireFile(input.file());
    }
    boolean table = Files.isRegularFile(input.file()) && TextTable.recognises(input.file());
    if (table && options.containsKey("spikes")) {
      throw new InputException(
          input
              + " is a table, whose rows are no frames that spikes could be counted in. Give"
              + " --spikes with a movie, images or a features file.");
    }
    ModelInput opened =
        table
            ? ofTable(model, FeatureTable.read(input.file()), reach)
            : ofStimulus(
                model,
                input,
                openStimulus(model, input, experiment, options, resources),
                reach,
                resources);
    int width = model.input().layout().size();
    if (opened.data().width() != width) {
      throw new InputException(
          input
              + " has "
              + opened.data().width()
              + " features, but the model was trained on "
              + width
              + ". Give features of the same kind, one vector in each row."
              + (table || !model.card().recipe().known()
                  ? ""
                  : " If it is a movie of bars, add --movie-axes time,x or time,y."));
    }
    TrainingRange.noteFeatures(
        model, experiment.stages().transforms(), opened.data(), opened.frames(), resources.log());
    return opened;
  }

  private static ModelInput ofTable(SavedModel model, FeatureTable table, int reach) {
    List<String> own = names(model.input());
    boolean byName = model.card().namedColumns() || table.featureNames().containsAll(own);
    Nodes nodes = table.nodes(byName ? own : table.featureNames());
    return new ModelInput(
        Dataset.of(nodes, Optional.empty()),
        Rows.all(nodes.count()),
        table.usableRows(nodes, reach),
        Optional.empty(),
        Optional.empty());
  }

  private static ModelInput ofStimulus(
      SavedModel model, Source input, OpenStimulus opened, int reach, Resources resources) {
    Stimulus stimulus = opened.stimulus();
    Optional<FrameRate> trained = model.card().rate().map(FrameRate::parse);
    Lookback lookback = opened.lookback(reach);
    // A movie has been resampled by now, but ready-made features cannot be.
    if (Screen.differ(trained, stimulus.rate()) && lookback.span() > 1) {
      throw new InputException(
          input
              + " runs at "
              + stimulus.rate().orElseThrow()
              + " Hz, but the model was trained at "
              + trained.orElseThrow()
              + " Hz and counts its lags in frames. Give the movie itself, which is then"
              + " resampled.");
    }
    int[] frames = lookback.frames(stimulus.frames(), Optional.empty());
    FeatureStore.requireRoom(opened.featureSets(), new DiskSpace());
    // Other machines would open the movie as it is, without resampling it.
    if (!opened.resampled()) {
      opened.experiment().extractOnCluster(opened.featureSets());
    }
    stimulus.movie().ifPresent(movie -> TrainingRange.noteLevels(model, movie, resources.log()));
    FeatureStore store = new FeatureStore();
    Supplier<FeatureMatrix> features = () -> store.extract(opened.featureSets().get(0));
    Optional<TestStimulus> test =
        stimulus
            .spikes()
            .map(unused -> TestStimulus.of(opened, lookback, model, features, resources));
    return new ModelInput(
        Dataset.of(features.get()), stimulus.ids(), frames, stimulus.rate(), test);
  }

  private static List<String> names(FeatureInfo features) {
    return features.layout().features().stream().map(Feature::name).toList();
  }

  private static OpenStimulus openStimulus(
      SavedModel model,
      Source input,
      Experiment experiment,
      Map<String, String> options,
      Resources resources) {
    Recipe recipe = model.card().recipe();
    InputKind kind =
        isFullField(model, input, options)
            ? new InputKind(false, Optional.of("time"))
            : InputKind.of(model, input, options, resources.log());
    boolean ready = kind.features();
    if (!ready && !recipe.known()) {
      throw new InputException(
          "The model was trained on ready features, so it does not know how to make them from "
              + input
              + ". Give it features or a table.");
    }
    Map<String, String> keys = new LinkedHashMap<>(ready ? Map.of() : recipe.settings());
    // A weights file that has moved may be where this machine's defaults look for it.
    recipe
        .sha256()
        .keySet()
        .forEach(
            key ->
                keys.computeIfPresent(
                    key, (unused, path) -> Files.exists(Path.of(path)) ? path : null));
    keys.putAll(options);
    kind.movieAxes().ifPresent(axes -> keys.put("movie-axes", axes));
    keys.put(ready ? "features" : recipe.stills() ? "images" : "movie", input.toString());
    Experiment given = experiment.with(keys, Path.of(""));
    Screen screen =
        new Screen(
            "the model's training movie",
            model.input().size().orElse(new FrameSize(1, 1)),
            model.card().rate().map(FrameRate::parse),
            given
                .settings()
                .get(MovieSettings.class)
                .range()
                .filter(unused -> !options.containsKey("movie.range")));
    OpenStimulus opened =
        new Opener(resources)
            .test(
                given,
                screen,
                model
                    .card()
                    .training()
                    .map(own -> new TrainedCells("the model", own.cells(), own.listed())));
    requireAsTrained(
        model, ready ? recipe : recipe.forAnyRange(), input, opened.featureSets().get(0));
    return opened;
  }

  /** A plain list of numbers cannot hold vectors of several features, so it is a full field. */
  private static boolean isFullField(SavedModel model, Source input, Map<String, String> options) {
    int width = model.input().layout().size();
    if (width == 1
        || !model.card().recipe().known()
        || model.card().recipe().stills()
        || options.containsKey("movie-axes")
        || options.containsKey("feature-axes")
        || !ArrayFiles.recognises(input)
        || FeatureDescription.beside(input.file()).isPresent()) {
      return false;
    }
    int[] shape = ArrayFiles.open(input).shape();
    int[] lengths = Arrays.stream(shape).filter(length -> length > 1).toArray();
    return shape.length <= 2 && lengths.length == 1 && lengths[0] != width;
  }

  /** Refuses features that were not made by the model's recipe, or not on its screen. */
  private static void requireAsTrained(
      SavedModel model, Recipe recipe, Source input, FeatureSet features) {
    recipe
        .differenceFrom(features.recipe())
        .ifPresent(
            key -> {
              throw new InputException(
                  "The features of "
                      + input
                      + " differ in '"
                      + key
                      + "' from those that the model was trained on ("
                      + recipe
                          .settings()
                          .getOrDefault(key, recipe.stills() ? "still images" : "a movie")
                      + "). Extract with the same, or give the movie itself.");
            });
    Optional<FrameSize> size = features.parts().get(0).size();
    if (size.isPresent()
        && model.input().size().filter(own -> !own.equals(size.get())).isPresent()) {
      throw new InputException(
          input
              + " has frames of "
              + size.get()
              + " pixels, but the model was trained on "
              + model.input().size().get()
              + ". Check --movie-axes, or scale or crop the movie to that size.");
    }

    List<String> names = names(FeatureInfo.joined(features.parts()));
    List<String> trained = names(model.input());
    if (recipe.known()
        && features.recipe().known()
        && names.size() == trained.size()
        && !names.equals(trained)) {
      throw new InputException(
          "The features of "
              + input
              + " have other names than those that the model was trained on, so they may be in"
              + " another order. Train it again.");
    }
  }
}
