package org.retigraph.pipeline.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.Inputs;
import org.retigraph.pipeline.experiment.Workspace;
import org.retigraph.pipeline.fit.FoldJob;
import org.retigraph.pipeline.fit.Method;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.score.Bootstrap;

/**
 * The stage chain.
 *
 * <pre>
 * movie - extract -+
 *                  +- split - balance - transform - build graph - train - predict - score
 * spikes - group --+
 * </pre>
 *
 * {@link Plan} groups and splits. {@link Method} holds the stages from balance to train, which run
 * once for each fold. {@link FinalModels} explains.
 */
public final class Pipeline {
  private Pipeline() {}

  /** Runs an experiment. It writes nothing but the cache. */
  public static Results run(Experiment experiment) {
    return run(List.of(experiment)).get(0);
  }

  /** Runs experiments that are to be compared, in the first one's workspace. */
  public static List<Results> run(List<Experiment> experiments) {
    return run(experiments, false).stream().map(Explained::results).toList();
  }

  /** Held-out results, and the models of all frames that explain them. */
  public record Explained(Results results, List<SavedModel> models) {}

  /** Runs an experiment, and also trains each of its models on all frames. */
  public static Explained explain(Experiment experiment) {
    return run(List.of(experiment), true).get(0);
  }

  private static List<Explained> run(List<Experiment> experiments, boolean explain) {
    Workspace workspace = experiments.get(0).workspace();
    Resources resources = workspace.resources();
    Loader loader = new Loader(resources);
    List<Plan> plans = plan(experiments, loader);
    List<FoldJob> jobs = jobs(plans, loader);
    workspace.cluster().fit(experiments, jobs.stream().map(FoldJob::key));
    List<FoldJob> finalJobs =
        explain
            ? plans.stream().flatMap(plan -> plan.finalJobs(loader).stream()).toList()
            : List.of();
    Fitting fitting = Fitting.run(jobs, finalJobs, resources);
    List<Explained> all = new ArrayList<>();
    for (Plan plan : plans) {
      Results results = score(plan, plan.entries(loader), fitting, resources);
      all.add(new Explained(results, explain ? FinalModels.of(results, fitting) : List.of()));
    }
    return all;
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
    return recordings.stream()
        .map(
            recording ->
                Plan.of(recording, kinds.getOrDefault(kind.apply(recording), List.of()), loader))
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

  private static Results score(
      Plan plan, List<Entry> entries, Fitting fitting, Resources resources) {
    int each = entries.size() / plan.problems().size();
    List<Scoring.Fitted> fitted =
        IntStream.range(0, plan.problems().size())
            .mapToObj(k -> entries.subList(k * each, (k + 1) * each))
            .map(
                own ->
                    new Scoring.Fitted(
                        own.get(0).problem(), own, own.stream().map(fitting::nextFolds).toList()))
            .toList();
    Scoring scoring =
        new Scoring(plan, new Bootstrap(plan.folds().timeline(), plan.folds().seed()));
    List<TargetResult> targets =
        resources.journal().timed("score", () -> scoring.of(fitted, resources.threads()));
    return new Results(plan.recording(), plan.folds(), targets, resources);
  }
}
