package org.retigraph.pipeline.study;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.StageFactory;
import org.retigraph.pipeline.experiment.Workspace;
import org.retigraph.pipeline.input.array.ArrayFiles;
import org.retigraph.pipeline.input.recording.Stimulus;
import org.retigraph.pipeline.input.text.TextTable;
import org.retigraph.pipeline.run.OpenStimulus;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.stage.extract.FeatureStore;
import org.retigraph.pipeline.stage.extract.Recipe;
import org.retigraph.pipeline.stage.train.Dataset;
import org.retigraph.pipeline.tabular.FeatureTable;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;

/**
 * New input for a saved model, as the features that it was trained on.
 *
 * @param ids for each frame, or row of a table, the number by which users know it
 * @param frames those that have enough frames before them to be predicted
 */
record ModelInput(Dataset data, int[] ids, int[] frames) {
  /** Options that describe the new input, and are no part of the model. */
  private static final Set<String> INPUT_KEYS =
      Set.of(
          "movie-axes",
          "feature-axes",
          "loop",
          "rate",
          "seed",
          "movie.range",
          "movie.decoder",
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
            key -> !INPUT_KEYS.contains(key) && !model.card().recipe().sha256().containsKey(key))
        .findFirst()
        .ifPresent(
            key -> {
              throw new InputException(
                  "'" + key + "' cannot be changed after training. Leave it out, or train again.");
            });
    Experiment experiment = model.experiment(workspace);
    int reach = lookback + new StageFactory(experiment, resources.log()).transforms().reach();
    if (!Files.isDirectory(input.file())) {
      InputException.requireFile(input.file());
    }
    ModelInput opened =
        Files.isRegularFile(input.file()) && TextTable.recognises(input.file())
            ? ofTable(model, FeatureTable.read(input.file()), reach)
            : ofStimulus(
                model,
                input,
                openStimulus(model, input, experiment, options, resources),
                reach,
                resources.log());
    int width = model.input().layout().size();
    if (opened.data().width() != width) {
      throw new InputException(
          input
              + " has "
              + opened.data().width()
              + " features, but the model was trained on "
              + width
              + ". Give features of the same kind, one vector in each row.");
    }
    return opened;
  }

  private static ModelInput ofTable(SavedModel model, FeatureTable table, int reach) {
    List<String> own = model.input().layout().features().stream().map(Feature::name).toList();
    boolean byName = model.card().namedColumns() || table.featureNames().containsAll(own);
    Nodes nodes = table.nodes(byName ? own : table.featureNames());
    return new ModelInput(
        Dataset.of(nodes, Optional.empty()),
        Rows.all(nodes.count()),
        table.usableRows(nodes, reach));
  }

  private static ModelInput ofStimulus(
      SavedModel model, Source input, OpenStimulus opened, int reach, RunLog log) {
    Stimulus stimulus = opened.stimulus();
    stimulus.rate().ifPresent(rate -> noteOtherRate(model, input, rate, log));
    int[] frames = opened.lookback(reach).frames(stimulus.frames(), Optional.empty());
    opened.experiment().extractOnCluster(opened.featureSets());
    return new ModelInput(
        Dataset.of(new FeatureStore().extract(opened.featureSets().get(0))),
        stimulus.ids(),
        frames);
  }

  private static void noteOtherRate(SavedModel model, Source input, FrameRate rate, RunLog log) {
    Optional<FrameRate> trained = model.card().rate().map(FrameRate::parse);
    if (trained.isPresent() && Math.abs(rate.hertz() / trained.get().hertz() - 1) > 0.02) {
      log.note(
          input
              + " runs at "
              + rate
              + " Hz, but the model was trained at "
              + trained.get()
              + " Hz and counts its lags in frames. Resample the movie, or give the --rate at which"
              + " it is shown.");
    }
  }

  private static OpenStimulus openStimulus(
      SavedModel model,
      Source input,
      Experiment experiment,
      Map<String, String> options,
      Resources resources) {
    Recipe recipe = model.card().recipe();
    boolean ready =
        !options.containsKey("movie-axes")
            && ArrayFiles.recognises(input)
            && ArrayFiles.open(input).shape().length <= 2;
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
    keys.put(ready ? "features" : recipe.stills() ? "images" : "movie", input.toString());
    OpenStimulus opened =
        OpenStimulus.of(experiment.with(keys, Path.of("")), OptionalInt.empty(), resources);
    (ready ? recipe : recipe.forAnyRange())
        .differenceFrom(opened.featureSets().get(0).recipe())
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
    Optional<FrameSize> size = opened.featureSets().get(0).parts().get(0).size();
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
    return opened;
  }
}
