package org.retigraph.pipeline.saved;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.retigraph.extractors.FrameRate;
import org.retigraph.model.SolverReport;
import org.retigraph.model.data.State;
import org.retigraph.model.trains.TrainModel;
import org.retigraph.pipeline.input.recording.Stimulus;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.stage.extract.Recipe;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.Scale;
import org.retigraph.pipeline.stage.score.Interval;
import org.retigraph.pipeline.stage.train.FoldResult;
import org.retigraph.pipeline.stage.train.TrainingSummary;
import org.retigraph.pipeline.stage.train.rate.RatePredictor;
import org.retigraph.pipeline.util.Release;

/**
 * The {@code model.json} of a model file; format version 1, or 2 for a rate network, if folds'
 * models stand in for some cells, or if it predicts spike trains.
 *
 * @param retigraph the release that wrote it
 * @param settings the model, its transforms and their settings, by the keys of an experiment
 * @param recipe how its features are made from a movie
 * @param rate the frame rate that it was trained at, if that was known
 * @param namedColumns whether it was fitted to a table, so that columns are found by name
 * @param scale for a model of counts, what its scores stand for
 * @param cells for a model of firing rates, the ids of its cells in order
 * @param training for a model that was trained on spikes, what is needed to score it on others
 * @param choice the settings that tuning chose
 * @param arrays the names of the arrays of each transform, and last of the model
 * @param scores what such a model scored on held-out frames; none in older files, for a table, or
 *     if the folds chose other cells
 */
public record ModelCard(
    String format,
    int version,
    String retigraph,
    String target,
    String features,
    Map<String, String> settings,
    Recipe recipe,
    Optional<String> rate,
    boolean namedColumns,
    Optional<Scale> scale,
    Optional<List<String>> cells,
    Optional<Training> training,
    String choice,
    Optional<SolverReport> solver,
    List<List<String>> arrays,
    Optional<List<HeldOutScore>> scores) {
  static final String FORMAT = "retigraph-model";
  static final int VERSION = 2;

  /**
   * The spikes that a model was trained on.
   *
   * @param cells the ids of all the recording's cells
   * @param targetCells those that make its target
   * @param weights for a count, that of each of {@code cells}; empty in older files
   * @param marks empty in older files
   * @param listed the ids in the order of their file, or none if the cells had only positions;
   *     empty in older files
   */
  public record Training(
      List<String> cells,
      List<String> targetCells,
      Optional<List<Double>> weights,
      Optional<TrainingMarks> marks,
      Optional<List<String>> listed) {
    public Training {
      cells = List.copyOf(cells);
      targetCells = List.copyOf(targetCells);
      if (weights.isPresent() && weights.get().size() != cells.size()) {
        throw new IllegalArgumentException("its weights do not fit its cells");
      }
    }
  }

  /**
   * A run's headline score on one stimulus, with its 95 % interval.
   *
   * @param measure its name in words
   * @param verdict as in {@code scores.csv}
   */
  public record HeldOutScore(
      String target, String stimulus, String measure, Interval score, String verdict) {}

  public ModelCard {
    settings = new TreeMap<>(settings);
    arrays = List.copyOf(arrays);
    Objects.requireNonNull(recipe, "it has no recipe");
    if (!FORMAT.equals(format) || !settings.containsKey("model")) {
      throw new IllegalArgumentException("it does not describe a model");
    }
  }

  /** The card of a model that was just trained on a table, whose columns it finds by name. */
  public static ModelCard ofTable(
      Map<String, String> settings,
      String target,
      String table,
      TrainingSummary training,
      List<State> states) {
    return new ModelCard(
        FORMAT,
        1,
        Release.version(),
        target,
        table,
        settings,
        Recipe.UNKNOWN,
        Optional.empty(),
        true,
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        training.choice(),
        training.report(),
        ModelFile.arrayNames(states),
        Optional.empty());
  }

  /**
   * The card of a run's model of all frames. A model of firing rates serves all targets, and is
   * named for what it was fitted to.
   *
   * @param first the first stimulus that it was trained on
   * @param marks empty if there were no spikes
   */
  public static ModelCard of(
      Map<String, String> settings,
      String target,
      FoldResult fit,
      List<State> states,
      Stimulus first,
      Optional<TrainingMarks> marks,
      List<HeldOutScore> scores) {
    Response response = fit.job().response();
    Optional<List<String>> cells =
        Optional.of(response).filter(own -> !own.outputNames().isEmpty()).map(Response::ids);
    Optional<List<Double>> weights =
        response.cellWeights().map(own -> Arrays.stream(own).boxed().toList());
    State model = states.get(states.size() - 1);
    boolean trains = TrainModel.isIn(model);
    return new ModelCard(
        FORMAT,
        trains || RatePredictor.needsSecondVersion(model) ? VERSION : 1,
        Release.version(),
        cells.isPresent() && !trains ? "rates" : target,
        fit.job().features().name(),
        settings,
        fit.job().features().recipe(),
        first.rate().map(FrameRate::toString),
        false,
        response.cellWeights().map(Scale::of),
        cells,
        marks.map(
            unused ->
                new Training(
                    response.spikes().ids(),
                    response.ids(),
                    weights,
                    marks,
                    first.spikes().map(SpikeCounts::listed))),
        fit.training().choice(),
        fit.training().report(),
        ModelFile.arrayNames(states),
        Optional.of(scores));
  }

  public String model() {
    return Objects.requireNonNull(settings.get("model"));
  }

  /** Names it in a sentence. */
  public String title() {
    return model() + " on " + features + " for '" + target + "'";
  }
}
