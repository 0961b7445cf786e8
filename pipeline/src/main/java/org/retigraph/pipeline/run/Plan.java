package org.retigraph.pipeline.run;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.train.Combination;
import org.retigraph.pipeline.stage.train.CombinationFits;
import org.retigraph.pipeline.stage.train.FoldJob;
import org.retigraph.pipeline.stage.train.FoldResult;
import org.retigraph.pipeline.stage.train.TrainingScheduler;

/**
 * An experiment that is ready to be trained.
 *
 * @param experiment with what its files settled filled in
 * @param byTarget for each target, its combinations of features and model
 */
public record Plan(
    Experiment experiment,
    Recording recording,
    CrossValidation crossValidation,
    List<List<Combination>> byTarget) {

  Stream<Combination> combinations() {
    return byTarget.stream().flatMap(List::stream);
  }

  /** The units of work of some plans, in the same order on every machine. */
  public static List<FoldJob> jobs(List<Plan> plans) {
    return plans.stream()
        .flatMap(Plan::combinations)
        .flatMap(combination -> combination.jobs().stream())
        .toList();
  }

  /** Queues all its fits. What is returned gives them by target, once the scheduler has run. */
  Supplier<List<List<CombinationFits>>> queue(
      Function<FoldJob, FoldResult> fit, TrainingScheduler scheduler) {
    List<List<Supplier<CombinationFits>>> queued =
        byTarget.stream()
            .map(own -> own.stream().map(one -> queue(one, fit, scheduler)).toList())
            .toList();
    return () -> queued.stream().map(own -> own.stream().map(Supplier::get).toList()).toList();
  }

  private static Supplier<CombinationFits> queue(
      Combination combination, Function<FoldJob, FoldResult> fit, TrainingScheduler scheduler) {
    List<Supplier<FoldResult>> folds =
        combination.jobs().stream()
            .map(job -> scheduler.add(job.bytes(), () -> fit.apply(job)))
            .toList();
    return () -> new CombinationFits(combination, folds.stream().map(Supplier::get).toList());
  }
}
