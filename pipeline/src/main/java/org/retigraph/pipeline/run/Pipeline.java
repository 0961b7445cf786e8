package org.retigraph.pipeline.run;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.Inputs;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.stage.extract.FeatureMatrix;
import org.retigraph.pipeline.stage.score.Bootstrap;
import org.retigraph.pipeline.stage.train.FoldJob;
import org.retigraph.pipeline.stage.train.TrainingChain;

/**
 * The stage chain.
 *
 * <pre>
 * movie - extract -+
 *                  +- split - balance - transform - build graph - train - predict - score
 * spikes - group --+
 * </pre>
 *
 * {@link Plan} groups and splits. {@link TrainingChain} holds the stages from balance to train,
 * which run once for each fold. {@link FinalModels} explains.
 */
public final class Pipeline {
  private Pipeline() {}

  /** Runs an experiment. It writes nothing but the cache. */
  public static Results run(Experiment experiment) {
    return run(List.of(experiment)).get(0);
  }

  /** Runs experiments that are to be compared, in the first one's workspace. */
  public static List<Results> run(List<Experiment> experiments) {
    Loader loader = new Loader(experiments.get(0).workspace().resources());
    List<Plan> plans = plan(experiments, loader);
    TrainingScheduler fits = fit(experiments, plans, false, loader);
    return plans.stream().map(plan -> score(plan, fits, loader)).toList();
  }

  /** Held-out results, and the models of all frames that explain them. */
  public record Explained(Results results, List<SavedModel> models) {}

  /** Runs an experiment, and also trains each of its models on all frames. */
  public static Explained runWithModels(Experiment experiment) {
    Loader loader = new Loader(experiment.workspace().resources());
    List<Plan> plans = plan(List.of(experiment), loader);
    TrainingScheduler fits = fit(List.of(experiment), plans, true, loader);
    Results results = score(plans.get(0), fits, loader);
    return new Explained(results, FinalModels.of(results, fits));
  }

  /** Experiments on the same spikes or images share their frames and their gap. */
  public static List<Plan> plan(List<Experiment> experiments, Loader loader) {
    List<Recording> recordings = experiments.stream().map(loader::open).toList();
    Function<Recording, List<Object>> kind =
        recording -> {
          Inputs inputs = recording.experiment().inputs();
          return List.of(
              inputs.spikes(), inputs.loop(), inputs.images(), inputs.labels(), inputs.classes());
        };
    Map<List<Object>, List<Recording>> kinds =
        recordings.stream().collect(Collectors.groupingBy(kind));
    List<Plan> checked =
        recordings.stream()
            .map(
                recording ->
                    Plan.of(
                        recording, kinds.getOrDefault(kind.apply(recording), List.of()), loader))
            .toList();
    // Only now, with every input checked, are features extracted.
    Map<List<Object>, List<FeatureMatrix>> features =
        recordings.stream()
            .collect(
                Collectors.groupingBy(
                    kind,
                    Collectors.flatMapping(
                        recording -> loader.features(recording.stimulus()).stream(),
                        Collectors.collectingAndThen(
                            Collectors.toCollection(LinkedHashSet::new), List::copyOf))));
    return checked.stream()
        .map(
            plan ->
                plan.minding(
                    () ->
                        loader.replay(
                            features.getOrDefault(kind.apply(plan.recording()), List.of()),
                            plan.folds().timeline()),
                    loader.resources().log()))
        .toList();
  }

  /** The units of work, always in the same order. */
  public static List<FoldJob> jobs(List<Plan> plans, Loader loader) {
    return plans.stream()
        .flatMap(
            plan ->
                plan.entries(loader).stream().flatMap(entry -> entry.jobs(plan.folds()).stream()))
        .toList();
  }

  private static TrainingScheduler fit(
      List<Experiment> experiments, List<Plan> plans, boolean withFinalModels, Loader loader) {
    experiments
        .get(0)
        .workspace()
        .cluster()
        .fit(experiments, jobs(plans, loader).stream().map(FoldJob::key));
    return TrainingScheduler.of(plans, withFinalModels, loader);
  }

  private static Results score(Plan plan, TrainingScheduler fits, Loader loader) {
    Resources resources = loader.resources();
    List<Scoring.Fitted> fitted = new ArrayList<>();
    for (SplitTarget problem : plan.problems()) {
      List<Combination> entries = plan.entries(problem, loader);
      fitted.add(new Scoring.Fitted(problem, entries, entries.stream().map(fits::folds).toList()));
    }
    Scoring scoring =
        new Scoring(plan, new Bootstrap(plan.folds().timeline(), plan.folds().seed()));
    List<TargetResult> targets =
        resources.log().timed("score", () -> scoring.of(fitted, resources.threads()));
    return new Results(plan.recording(), plan.folds(), targets, resources);
  }
}
