package org.retigraph.pipeline.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.retigraph.extractors.FrameRate;
import org.retigraph.model.data.DataException;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.SharedWork;
import org.retigraph.model.data.State;
import org.retigraph.model.rate.atlas.Atlas;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.input.movie.MovieSettings;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.saved.FinalFit;
import org.retigraph.pipeline.saved.ModelCard;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.saved.TrainingMarks;
import org.retigraph.pipeline.saved.learned.TrainedFrames;
import org.retigraph.pipeline.stage.atlas.AtlasMaker;
import org.retigraph.pipeline.stage.balance.TrainingLabels;
import org.retigraph.pipeline.stage.explain.AttributionSearch;
import org.retigraph.pipeline.stage.explain.Explanation;
import org.retigraph.pipeline.stage.explain.Picture;
import org.retigraph.pipeline.stage.explain.SpikeWeights;
import org.retigraph.pipeline.stage.explain.TriggeredAverages;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.Scale;
import org.retigraph.pipeline.stage.group.WeightedCount;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.train.Combination;
import org.retigraph.pipeline.stage.train.CombinationFits;
import org.retigraph.pipeline.stage.train.FoldCheck;
import org.retigraph.pipeline.stage.train.FoldJob;
import org.retigraph.pipeline.stage.train.Job;
import org.retigraph.pipeline.stage.train.PopulationFit;
import org.retigraph.pipeline.stage.train.RateJob;
import org.retigraph.pipeline.stage.train.TrainedModel;
import org.retigraph.pipeline.stage.train.TrainingScheduler;
import org.retigraph.pipeline.stage.train.TrainingWarnings;
import org.retigraph.pipeline.util.Digest;

/** The stage that explains: it trains each model on all frames, and gathers what shows why. */
final class FinalModels {
  /** A model of all frames, or why there is none. */
  private record Outcome<F>(Optional<F> fit, String refusal) {}

  /** The stage that trains. */
  interface Training {
    TrainedModel train(FoldJob job, TrainingLabels balanced, SharedWork shared);
  }

  private final Resources resources;

  /** Each gives a combination's model, once its folds' fits are known too. */
  private final IdentityHashMap<Combination, Function<CombinationFits, Outcome<FinalFit>>>
      outcomes = new IdentityHashMap<>();

  /** By features; the frames and the spikes are the same for all. */
  private final Map<String, TrainingMarks> marks = new HashMap<>();

  /** Queues a plan's models of all frames. */
  FinalModels(
      Plan plan,
      Training train,
      BiFunction<RateJob, DoubleConsumer, PopulationFit> fitRates,
      TrainingScheduler scheduler,
      Resources resources) {
    this.resources = resources;
    Set<Job> queued = new HashSet<>();
    for (Combination combination :
        plan.combinations().filter(Combination::hasFinalModel).toList()) {
      Job job = combination.finalJob();
      // One model of firing rates serves all targets, and is saved once.
      if (!queued.add(job)) {
        continue;
      }
      if (job instanceof FoldJob labels) {
        Supplier<Outcome<FinalFit>> outcome =
            scheduler.addSharing(labels, shared -> attempt(labels, train, shared));
        outcomes.put(combination, fits -> outcome.get());
      } else {
        outcomes.put(
            combination, queue((RateJob) job, combination, fitRates, scheduler, plan.recording()));
      }
    }
  }

  /** A test stimulus has had the model of all frames trained, and checked against the folds. */
  private Function<CombinationFits, Outcome<FinalFit>> queue(
      RateJob job,
      Combination combination,
      BiFunction<RateJob, DoubleConsumer, PopulationFit> fitRates,
      TrainingScheduler scheduler,
      Recording recording) {
    List<Job> jobs = combination.jobs();
    if (job.crossValidation().trainsOnAll(((RateJob) jobs.get(jobs.size() - 1)).fold())) {
      return fits ->
          attempt(() -> saved(fits, job, recording, () -> fits.rates().get(jobs.size() - 1)));
    }
    Supplier<Outcome<PopulationFit>> whole =
        scheduler.addWithProgress(
            job.bytes(), progress -> attempt(() -> fitRates.apply(job, progress)));
    return fits ->
        new Outcome<>(
            whole
                .get()
                .fit()
                .map(
                    fit ->
                        saved(
                            fits,
                            job,
                            recording,
                            () -> FoldCheck.mended(fit, fits.rates(), combination.target()))),
            whole.get().refusal());
  }

  private FinalFit saved(
      CombinationFits fits, RateJob job, Recording recording, Supplier<PopulationFit> checked) {
    List<String> cells = job.population().ids();
    Digest digest =
        new Digest().add("final rates", job.key().digest()).add(cells.toArray(String[]::new));
    fits.rates().stream()
        .map(fit -> fit.job().fold())
        .forEach(fold -> fold.tests().forEach(digest.add(fold.train())::add));
    return cached(
        digest.hex(),
        () -> {
          PopulationFit fit = checked.get();
          return FinalFit.of(
              TrainedFrames.addTo(fit.predictor().states(), job.fold().train(), recording),
              fit.summary().choice(),
              cells);
        });
  }

  private Outcome<FinalFit> attempt(FoldJob job, Training train, SharedWork shared) {
    TrainingLabels labels = job.trainingLabels();
    TrainingLabels balanced = job.balance(labels);
    double[] spikes = Rows.pick(SpikeWeights.of(job.response()).byFrame(), labels.frames());
    String digest =
        labels.addTo(new Digest().add("final", job.key(balanced).digest()).add(spikes)).hex();
    Supplier<FinalFit> fit =
        () -> {
          TrainedModel trained = train.train(job, balanced, shared);
          int gap = job.combination().crossValidation().gap();
          return FinalFit.of(
              trained, new AttributionSearch(trained, job.data(), labels, gap).find(spikes));
        };
    return attempt(() -> cached(digest, fit));
  }

  private FinalFit cached(String digest, Supplier<FinalFit> fit) {
    return resources
        .cache()
        .computeIfAbsent(
            new Cache.Key<>("final models", FinalFit.class, digest), resources.log(), fit);
  }

  /**
   * The model of all frames may exceed a limit of size that the smaller folds did not. It is then
   * left out, and the folds keep their scores.
   */
  private static <F> Outcome<F> attempt(Supplier<F> fit) {
    try {
      return new Outcome<>(Optional.of(fit.get()), "");
    } catch (DataException e) {
      return new Outcome<>(Optional.empty(), String.valueOf(e.getMessage()));
    }
  }

  /** The models, in the order of the results. Call it once the scheduler has run. */
  Map<Combination, SavedModel> explain(Results results) {
    List<Evaluation> evaluations = new ArrayList<>();
    List<FinalFit> fits = new ArrayList<>();
    for (Evaluation evaluation :
        results.overview().stream().flatMap(target -> target.models().stream()).toList()) {
      fitOf(evaluation.fits())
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
  private Optional<FinalFit> fitOf(CombinationFits fits) {
    Combination combination = fits.combination();
    Optional<Outcome<FinalFit>> outcome =
        Optional.ofNullable(outcomes.get(combination))
            .map(own -> resources.log().timed("fit", () -> own.apply(fits)));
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

  private ModelCard card(Combination combination, FinalFit fit, Results results) {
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
        training(combination, results),
        fit);
  }

  private Optional<ModelCard.Training> training(Combination combination, Results results) {
    Recording recording = results.recording();
    Job job = combination.finalJob();
    List<String> ids =
        recording.spikes().stream().flatMap(counts -> counts.cells().stream()).distinct().toList();
    if (ids.isEmpty()) {
      return Optional.empty();
    }
    Response response =
        job instanceof RateJob rates ? rates.population() : ((FoldJob) job).response();
    CrossValidation design = results.crossValidation();
    TrainingMarks own =
        marks.computeIfAbsent(
            combination.features().fingerprint(),
            unused ->
                TrainingMarks.of(
                    Combination.population(response).spikes(),
                    combination.features().byFrame(),
                    design));
    return Optional.of(
        new ModelCard.Training(
            ids,
            Arrays.stream(response.cells()).mapToObj(ids::get).toList(),
            response instanceof WeightedCount count
                ? Optional.of(Arrays.stream(count.weights()).boxed().toList())
                : Optional.empty(),
            Optional.of(own)));
  }
}
