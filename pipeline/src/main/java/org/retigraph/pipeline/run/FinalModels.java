package org.retigraph.pipeline.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.retigraph.extractors.FrameRate;
import org.retigraph.model.data.DataException;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.SharedWork;
import org.retigraph.model.data.State;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.input.movie.MovieSettings;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.saved.FinalFit;
import org.retigraph.pipeline.saved.ModelCard;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.saved.learned.TrainedFrames;
import org.retigraph.pipeline.stage.atlas.Atlas;
import org.retigraph.pipeline.stage.atlas.AtlasMaker;
import org.retigraph.pipeline.stage.balance.TrainingLabels;
import org.retigraph.pipeline.stage.explain.Explanation;
import org.retigraph.pipeline.stage.explain.Insights;
import org.retigraph.pipeline.stage.explain.Picture;
import org.retigraph.pipeline.stage.explain.SpikeWeights;
import org.retigraph.pipeline.stage.explain.TriggeredAverages;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.Scale;
import org.retigraph.pipeline.stage.group.WeightedCount;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.train.Combination;
import org.retigraph.pipeline.stage.train.FoldJob;
import org.retigraph.pipeline.stage.train.Job;
import org.retigraph.pipeline.stage.train.RateJob;
import org.retigraph.pipeline.stage.train.TrainedModel;
import org.retigraph.pipeline.stage.train.TrainingScheduler;
import org.retigraph.pipeline.stage.train.TrainingWarnings;
import org.retigraph.pipeline.util.Digest;

/** The stage that explains: it trains each model on all frames, and gathers what shows why. */
final class FinalModels {
  /** A model of all frames, or why there is none. */
  private record Outcome(Optional<FinalFit> fit, String refusal) {}

  /** The stage that trains. */
  interface Training {
    TrainedModel train(FoldJob job, TrainingLabels balanced, SharedWork shared);
  }

  private final Resources resources;
  private final IdentityHashMap<Combination, Supplier<Outcome>> outcomes = new IdentityHashMap<>();

  /** Queues a plan's models of all frames. */
  FinalModels(Plan plan, Training train, TrainingScheduler scheduler, Resources resources) {
    this.resources = resources;
    Set<Job> queued = new HashSet<>();
    for (Combination combination :
        plan.combinations().filter(Combination::hasFinalModel).toList()) {
      Job job = combination.finalJob();
      // One model of firing rates serves all targets, and is saved once.
      if (queued.add(job)) {
        outcomes.put(
            combination,
            job instanceof FoldJob labels
                ? scheduler.addSharing(labels, shared -> attempt(labels, train, shared))
                : scheduler.addWithProgress(
                    job.bytes(), progress -> attempt((RateJob) job, plan.recording(), progress)));
      }
    }
  }

  private Outcome attempt(RateJob job, Recording recording, DoubleConsumer progress) {
    List<String> cells = job.population().ids();
    String digest =
        new Digest().add("final rates", job.key().digest()).add(cells.toArray(String[]::new)).hex();
    return attempt(
        digest, () -> FinalFit.of(TrainedFrames.addTo(job.train(progress), job, recording), cells));
  }

  private Outcome attempt(FoldJob job, Training train, SharedWork shared) {
    TrainingLabels labels = job.trainingLabels();
    TrainingLabels balanced = job.balance(labels);
    double[] spikes = Rows.pick(SpikeWeights.of(job.response()).byFrame(), labels.frames());
    String digest =
        labels.addTo(new Digest().add("final", job.key(balanced).digest()).add(spikes)).hex();
    Supplier<FinalFit> fit =
        () -> {
          TrainedModel trained = train.train(job, balanced, shared);
          int gap = job.combination().crossValidation().gap();
          return FinalFit.of(trained, new Insights(trained, job.data(), labels, gap).find(spikes));
        };
    return attempt(digest, fit);
  }

  /**
   * The model of all frames may exceed a limit of size that the smaller folds did not. It is then
   * left out, and the folds keep their scores.
   */
  private Outcome attempt(String digest, Supplier<FinalFit> fit) {
    try {
      Cache.Key<FinalFit> key = new Cache.Key<>("final models", FinalFit.class, digest);
      return new Outcome(
          Optional.of(resources.cache().computeIfAbsent(key, resources.log(), fit)), "");
    } catch (DataException e) {
      return new Outcome(Optional.empty(), String.valueOf(e.getMessage()));
    }
  }

  /** The models, in the order of the results. Call it once the scheduler has run. */
  Map<Combination, SavedModel> explain(Results results) {
    List<Evaluation> evaluations = new ArrayList<>();
    List<FinalFit> fits = new ArrayList<>();
    for (Evaluation evaluation :
        results.overview().stream().flatMap(target -> target.models().stream()).toList()) {
      fitOf(evaluation.combination())
          .ifPresent(
              fit -> {
                evaluations.add(evaluation);
                fits.add(fit);
              });
    }
    List<Explanation> withoutPictures =
        IntStream.range(0, fits.size())
            .mapToObj(k -> Explanation.of(evaluations.get(k), fits.get(k).insight()))
            .toList();
    List<Explanation> explanations =
        resources
            .log()
            .timed(
                "explain",
                () ->
                    TriggeredAverages.addTo(
                        Picture.addTo(withoutPictures, results.recording()),
                        evaluations,
                        results.recording(),
                        resources));
    Map<Combination, SavedModel> models = new LinkedHashMap<>();
    for (int k = 0; k < fits.size(); k++) {
      Combination combination = evaluations.get(k).combination();
      List<State> states = fits.get(k).states();
      Evaluation evaluation = evaluations.get(k);
      Optional<Atlas> atlas =
          results.ofRates()
              ? Optional.of(
                  resources.log().timed("atlas", () -> atlas(results, evaluation, states)))
              : Optional.empty();
      models.put(
          combination,
          new SavedModel(
              card(combination, fits.get(k), results), states, explanations.get(k), atlas));
    }
    return models;
  }

  private Atlas atlas(Results results, Evaluation together, List<State> states) {
    int model = results.targets().get(0).models().indexOf(together);
    List<Evaluation> cells =
        IntStream.range(1, results.targets().size())
            .mapToObj(
                cell ->
                    results.scores().stream()
                        .map(stimulus -> stimulus.targets().get(cell).models().get(model))
                        .min(Comparator.comparing(Evaluation::verdict))
                        .orElseThrow())
            .toList();
    return new AtlasMaker(together.fits(), cells, resources.threads())
        .make(states, results.experiment().settings().get(MovieSettings.class).pixelSize());
  }

  /** Notes where a model fell short or was refused. */
  private Optional<FinalFit> fitOf(Combination combination) {
    Optional<Outcome> outcome = Optional.ofNullable(outcomes.get(combination)).map(Supplier::get);
    outcome
        .filter(own -> own.fit().isEmpty())
        .ifPresent(
            refused ->
                resources
                    .log()
                    .note(
                        combination.title()
                            + " was scored, but could not be trained on all frames, so it is"
                            + " neither saved nor explained. "
                            + refused.refusal()));
    Optional<FinalFit> fit = outcome.flatMap(Outcome::fit);
    TrainingWarnings.stoppedShort(
        combination.title() + ", on all frames",
        fit.flatMap(FinalFit::report).stream().toList(),
        resources.log());
    return fit;
  }

  private static ModelCard card(Combination combination, FinalFit fit, Results results) {
    Optional<Scale> scale =
        fit.cells().isEmpty() && combination.target().whole() instanceof WeightedCount count
            ? Optional.of(count.scale())
            : Optional.empty();
    return ModelCard.of(
        results.experiment(),
        combination.chain().name(),
        fit.cells().isPresent() ? "rates" : combination.target().name(),
        combination.features().name(),
        combination.features().recipe(),
        results.recording().stimuli().get(0).rate().map(FrameRate::toString),
        false,
        scale,
        training(combination.finalJob(), results.recording()),
        fit);
  }

  private static Optional<ModelCard.Training> training(Job job, Recording recording) {
    List<String> ids =
        recording.spikes().stream().flatMap(counts -> counts.cells().stream()).distinct().toList();
    if (ids.isEmpty()) {
      return Optional.empty();
    }
    Response response =
        job instanceof RateJob rates ? rates.population() : ((FoldJob) job).response();
    return Optional.of(
        new ModelCard.Training(ids, Arrays.stream(response.cells()).mapToObj(ids::get).toList()));
  }
}
