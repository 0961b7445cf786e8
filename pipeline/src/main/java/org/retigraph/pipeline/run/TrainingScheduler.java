package org.retigraph.pipeline.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.retigraph.model.data.DataException;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.saved.Learned;
import org.retigraph.pipeline.stage.explain.Insights;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.train.FoldJob;
import org.retigraph.pipeline.stage.train.FoldResult;
import org.retigraph.pipeline.stage.train.Trained;
import org.retigraph.pipeline.stage.train.TrainingWarnings;
import org.retigraph.pipeline.util.Digest;
import org.retigraph.pipeline.util.Parallel;
import org.retigraph.pipeline.util.Progress;

/** The fits of a run, made side by side and each through the cache. */
final class TrainingScheduler {
  private record Step(FoldJob job, Runnable work) {}

  private final Resources resources;
  private final Map<Combination, FoldResult[]> folds = new HashMap<>();
  private final Map<Combination, Learned> finalModels = new ConcurrentHashMap<>();

  /** Why there is no model of all frames. */
  private final Map<Combination, DataException> refusals = new ConcurrentHashMap<>();

  private TrainingScheduler(Resources resources) {
    this.resources = resources;
  }

  /** The models of all frames take longest, so they go first and no core waits for the last. */
  static TrainingScheduler of(List<Plan> plans, boolean withFinalModels, Loader loader) {
    TrainingScheduler fits = new TrainingScheduler(loader.resources());
    List<Step> steps = new ArrayList<>();
    for (Plan plan : plans) {
      if (withFinalModels) {
        plan.explained(loader).forEach(entry -> steps.add(fits.finalStep(entry, plan.folds())));
      }
      plan.entries(loader).forEach(entry -> steps.addAll(fits.foldSteps(entry, plan.folds())));
    }
    fits.run(steps);
    return fits;
  }

  private void run(List<Step> steps) {
    Progress.Task task = resources.progress().start("Fitting", steps.size());
    int threads = FoldJob.affordable(resources.threads(), steps.stream().map(Step::job));
    resources
        .log()
        .timed(
            "fit",
            () ->
                Parallel.map(
                    steps,
                    threads,
                    step -> {
                      step.work().run();
                      task.advance(1);
                      return step;
                    }));
  }

  private List<Step> foldSteps(Combination entry, CrossValidation splits) {
    FoldResult[] results =
        folds.computeIfAbsent(entry, unused -> new FoldResult[entry.problem().folds().size()]);
    return entry.jobs(splits).stream()
        .map(
            job ->
                new Step(
                    job,
                    () ->
                        results[job.fold().number()] =
                            resources
                                .cache()
                                .computeIfAbsent(job.key(), resources.log(), job::run)))
        .toList();
  }

  /**
   * All frames can pass a limit that small training sets keep, and that must not cost their scores.
   */
  private Step finalStep(Combination entry, CrossValidation splits) {
    FoldJob job = entry.finalJob(splits);
    return new Step(
        job,
        () -> {
          try {
            finalModels.put(entry, learn(job));
          } catch (DataException e) {
            refusals.put(entry, e);
          }
        });
  }

  private Learned learn(FoldJob job) {
    Cache.Key<Learned> key =
        new Cache.Key<>(
            "final models",
            Learned.class,
            new Digest().add("final", job.digest()).add(job.folds().gap()).hex());
    return resources
        .cache()
        .computeIfAbsent(
            key,
            resources.log(),
            () -> {
              Trained trained = job.train();
              return Learned.of(
                  trained, new Insights(trained, job.data(), job.folds().gap()).find());
            });
  }

  /** An entry's results, fold by fold; notes where they fall short. */
  List<FoldResult> folds(Combination entry) {
    List<FoldResult> own = List.of(Objects.requireNonNull(folds.get(entry)));
    TrainingWarnings.stoppedShort(
        entry.title(),
        own.stream().flatMap(result -> result.report().stream()).toList(),
        resources.log());
    TrainingWarnings.guessed(own.stream().anyMatch(FoldResult::guessed), resources.log());
    return own;
  }

  /** An entry's model of all frames, if it has one; notes where it falls short or was refused. */
  Optional<Learned> finalModel(Combination entry) {
    DataException refusal = refusals.get(entry);
    if (refusal != null) {
      resources
          .log()
          .note(
              entry.title()
                  + " was scored, but could not be trained on all frames, so it is neither saved"
                  + " nor explained. "
                  + refusal.getMessage());
    }
    Optional<Learned> learned = Optional.ofNullable(finalModels.get(entry));
    TrainingWarnings.stoppedShort(
        entry.title() + ", on all frames",
        learned.flatMap(Learned::report).stream().toList(),
        resources.log());
    return learned;
  }
}
