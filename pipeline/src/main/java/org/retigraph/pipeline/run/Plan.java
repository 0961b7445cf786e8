package org.retigraph.pipeline.run;

import java.util.List;
import java.util.stream.Stream;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.train.Combination;
import org.retigraph.pipeline.stage.train.CombinationFits;
import org.retigraph.pipeline.stage.train.FitQueue;
import org.retigraph.pipeline.stage.train.Job;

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
  public static List<Job> jobs(List<Plan> plans) {
    return plans.stream()
        .flatMap(Plan::combinations)
        .flatMap(combination -> combination.jobs().stream())
        .distinct()
        .toList();
  }

  /** By target, the held-out predictions of its combinations, from a queue that has run. */
  List<List<CombinationFits>> fits(FitQueue queue) {
    return byTarget.stream().map(own -> own.stream().map(queue::fits).toList()).toList();
  }
}
