package org.retigraph.pipeline.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import org.retigraph.model.data.DataException;
import org.retigraph.model.data.State;
import org.retigraph.model.rate.atlas.Atlas;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.input.movie.MovieSettings;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.saved.ModelCard;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.saved.TrainingMarks;
import org.retigraph.pipeline.saved.learned.TrainedFrames;
import org.retigraph.pipeline.stage.atlas.AtlasMaker;
import org.retigraph.pipeline.stage.explain.Explanation;
import org.retigraph.pipeline.stage.explain.Explanations;
import org.retigraph.pipeline.stage.group.Target;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.train.Combination;
import org.retigraph.pipeline.stage.train.FitQueue;
import org.retigraph.pipeline.stage.train.FoldResult;
import org.retigraph.pipeline.stage.train.Job;
import org.retigraph.pipeline.stage.train.TrainingSummary;
import org.retigraph.pipeline.stage.train.rate.RateChain;
import org.retigraph.pipeline.util.settings.Values;

/** Turns a run's fits of all frames into models that can be saved, each with its explanation. */
final class FinalModels {
  private final Results results;
  private final Resources resources;

  /** By features; the frames and the spikes are the same for all. */
  private final Map<String, TrainingMarks> marks = new HashMap<>();

  FinalModels(Results results) {
    this.results = results;
    resources = results.resources();
  }

  /** Tells the movies what the models will read of them, so that they are decoded only once. */
  static void expectViews(Setup setup, List<Target> targets) {
    long rateModels = setup.chains().stream().filter(RateChain.class::isInstance).count();
    Explanations.expectViews(
        setup.recording(), rateModels < setup.chains().size() ? targets.size() : 0);
    if (rateModels > 0) {
      MovieSettings settings = setup.experiment().settings().get(MovieSettings.class);
      setup
          .recording()
          .movies()
          .forEach(movie -> movie.expect(TrainedFrames.view(movie, settings)));
    }
  }

  /** The models, in the order of the results, from a queue that has run their final jobs. */
  Map<Combination, SavedModel> from(FitQueue queue) {
    Set<Job> seen = new HashSet<>();
    Map<Evaluation, FoldResult> fits = new LinkedHashMap<>();
    for (Evaluation evaluation :
        results.overview().stream().flatMap(target -> target.models().stream()).toList()) {
      Combination own = evaluation.combination();
      // A model of firing rates from which all targets are read off is saved once.
      if (own.hasFinalModel()
          && (seen.add(own.finalJob()) || own.finalJob().response().equals(own.target().whole()))) {
        fitOf(own, queue).ifPresent(fit -> fits.put(evaluation, fit));
      }
    }
    Iterator<Explanation> explanations =
        resources
            .log()
            .timed(
                "explain",
                () ->
                    Explanations.of(
                        List.copyOf(fits.keySet()),
                        List.copyOf(fits.values()),
                        results.recording(),
                        resources))
            .iterator();
    Map<Combination, SavedModel> models = new LinkedHashMap<>();
    fits.forEach(
        (evaluation, fit) ->
            models.put(evaluation.combination(), saved(evaluation, fit, explanations.next())));
    return models;
  }

  /** Notes where a model fell short or was refused. The folds keep their scores. */
  private Optional<FoldResult> fitOf(Combination combination, FitQueue queue) {
    try {
      FoldResult fit = queue.finalFit(combination);
      TrainingSummary.warn(
          combination.title() + ", on all frames", List.of(fit.training()), resources.log());
      return Optional.of(fit).filter(own -> !own.states().isEmpty());
    } catch (DataException refusal) {
      resources
          .log()
          .note(
              combination.title()
                  + " was scored, but could not be trained on all frames, so it is neither saved"
                  + " nor explained. "
                  + refusal.getMessage());
      return Optional.empty();
    }
  }

  private SavedModel saved(Evaluation evaluation, FoldResult fit, Explanation explanation) {
    Recording recording = results.recording();
    List<State> states =
        TrainedFrames.addTo(
            fit, recording, results.experiment().settings().get(MovieSettings.class), resources);
    ModelCard card =
        ModelCard.of(
            results.experiment().stages().storedSettings(evaluation.model()),
            evaluation.combination().target().name(),
            fit,
            states,
            recording.stimuli().get(0),
            Optional.of(fit.job()).filter(unused -> !recording.spikes().isEmpty()).map(this::marks),
            scores(evaluation));
    return new SavedModel(card, states, explanation, atlas(evaluation, states));
  }

  /**
   * The scores on each stimulus of the folds' models, which stand for the model of all frames
   * unless they chose other cells.
   */
  private List<ModelCard.HeldOutScore> scores(Evaluation evaluation) {
    List<ModelCard.HeldOutScore> scores = new ArrayList<>();
    results
        .scores()
        .forEach(
            (stimulus, targets) ->
                targets.stream()
                    .filter(target -> target.target().sameCellsInAllFolds())
                    .flatMap(target -> target.models().stream())
                    .filter(own -> own.combination().equals(evaluation.combination()))
                    .forEach(
                        own ->
                            scores.add(
                                new ModelCard.HeldOutScore(
                                    own.combination().target().name(),
                                    stimulus.name(),
                                    own.score().measure().title(),
                                    own.score().headline().interval(),
                                    Values.format(own.verdict())))));
    return scores;
  }

  private TrainingMarks marks(Job job) {
    return marks.computeIfAbsent(
        job.features().fingerprint(),
        unused ->
            TrainingMarks.of(
                job.response().spikes(), job.features().byFrame(), results.crossValidation()));
  }

  /** It needs each cell's own verdict, and takes that on the stimulus where the cell did best. */
  private Optional<Atlas> atlas(Evaluation together, List<State> states) {
    if (!results.byCell()) {
      return Optional.empty();
    }
    int model = results.overview().get(0).models().indexOf(together);
    IntPredicate predicted =
        cell ->
            results.byStimulus().stream()
                .anyMatch(
                    one ->
                        one.overview()
                            .get(0)
                            .outputs()
                            .get(cell)
                            .models()
                            .get(model)
                            .verdict()
                            .predicts());
    Optional<Double> pixelSize =
        results.experiment().settings().get(MovieSettings.class).pixelSize();
    return Optional.of(
        resources
            .log()
            .timed(
                "atlas",
                () ->
                    new AtlasMaker(together.fits())
                        .make(states, predicted, pixelSize, resources.threads())));
  }
}
