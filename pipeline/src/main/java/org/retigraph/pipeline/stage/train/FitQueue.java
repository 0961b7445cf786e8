package org.retigraph.pipeline.stage.train;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import org.retigraph.model.data.SharedWork;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.split.Fold;

/** Queues combinations' jobs. A population's fit is queued once, however many targets read it. */
public final class FitQueue {
  private final TrainingScheduler scheduler;
  private final BiFunction<FoldJob, SharedWork, FoldResult> fitLabels;
  private final BiFunction<RateJob, DoubleConsumer, PopulationFit> fitRates;
  private final Map<RateJob, Supplier<PopulationFit>> populations = new HashMap<>();

  private final Map<RateJob, PopulationFit> mended = new HashMap<>();

  /** Takes the work to do for each kind of job. That on rates reports the share that is done. */
  public FitQueue(
      TrainingScheduler scheduler,
      BiFunction<FoldJob, SharedWork, FoldResult> fitLabels,
      BiFunction<RateJob, DoubleConsumer, PopulationFit> fitRates) {
    this.scheduler = scheduler;
    this.fitLabels = fitLabels;
    this.fitRates = fitRates;
  }

  /** What is returned gives the combination's results, once the scheduler has run. */
  public Supplier<CombinationFits> add(Combination combination) {
    List<Supplier<FoldResult>> folds = new ArrayList<>();
    List<Supplier<PopulationFit>> fitted = new ArrayList<>();
    List<Supplier<PopulationFit>> rates = new ArrayList<>();
    for (Job job : combination.jobs()) {
      if (job instanceof RateJob population) {
        Supplier<PopulationFit> queued =
            populations.computeIfAbsent(
                population,
                own ->
                    scheduler.addWithProgress(
                        own.bytes(), progress -> fitRates.apply(own, progress)));
        fitted.add(queued);
        // A test stimulus is predicted by the model that is saved.
        Supplier<PopulationFit> fit =
            combination.crossValidation().trainsOnAll(population.fold())
                ? () ->
                    mended.computeIfAbsent(
                        population,
                        unused ->
                            FoldCheck.mended(
                                queued.get(),
                                fitted.stream().map(Supplier::get).toList(),
                                combination.target()))
                : queued;
        Response response = combination.target().responses().get(population.number());
        rates.add(fit);
        Fold own = combination.target().folds().get(population.number());
        folds.add(() -> new RateReadout(fit.get(), own).predict(response));
      } else {
        FoldJob labels = (FoldJob) job;
        folds.add(scheduler.addSharing(labels, shared -> fitLabels.apply(labels, shared)));
      }
    }
    return () ->
        new CombinationFits(
            combination,
            folds.stream().map(Supplier::get).toList(),
            rates.stream().map(Supplier::get).toList());
  }
}
