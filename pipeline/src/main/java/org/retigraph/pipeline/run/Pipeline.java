package org.retigraph.pipeline.run;

import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.Inputs;
import org.retigraph.pipeline.fit.FoldJob;
import org.retigraph.pipeline.fit.FoldResult;
import org.retigraph.pipeline.fit.Method;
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
 * once for each fold. {@link FinalModels} then explains.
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
    List<List<Entry>> entries = plans.stream().map(plan -> plan.entries(loader)).toList();
    List<FoldJob> jobs = jobs(plans, loader);
    experiments.get(0).workspace().cluster().fit(experiments, jobs.stream().map(FoldJob::key));
    Iterator<FoldResult> fits = Fitting.run(jobs, loader.resources()).iterator();
    return IntStream.range(0, plans.size())
        .mapToObj(k -> score(plans.get(k), entries.get(k), fits, loader.resources()))
        .toList();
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

  /** Takes this plan's fits, in the order of its jobs, from those of all plans. */
  private static Results score(
      Plan plan, List<Entry> entries, Iterator<FoldResult> fits, Resources resources) {
    int each = entries.size() / plan.problems().size();
    List<Scoring.Fitted> fitted =
        IntStream.range(0, plan.problems().size())
            .mapToObj(k -> entries.subList(k * each, (k + 1) * each))
            .map(
                own ->
                    new Scoring.Fitted(
                        own.get(0).problem(),
                        own,
                        own.stream()
                            .map(entry -> Fitting.take(entry, fits, resources.journal()))
                            .toList()))
            .toList();
    Scoring scoring =
        new Scoring(plan, new Bootstrap(plan.folds().timeline(), plan.folds().seed()));
    List<TargetResult> targets =
        resources.journal().timed("score", () -> scoring.of(fitted, resources.threads()));
    return new Results(plan.recording(), plan.folds(), targets, resources);
  }
}
