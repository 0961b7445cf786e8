package org.retigraph.pipeline.stage.train;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import org.retigraph.model.data.DataException;
import org.retigraph.model.data.SharedWork;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.stage.split.SplitTarget;

/** Does the jobs of many combinations, each once however many targets read it. For one thread. */
public final class FitQueue {
  private final Resources resources;
  private final TrainingScheduler scheduler;
  private final Map<Job, Supplier<FoldResult>> queued = new HashMap<>();
  private final Map<Job, FoldResult> checked = new HashMap<>();
  private final Set<Job> toBeSaved = new HashSet<>();

  public FitQueue(Resources resources) {
    this.resources = resources;
    scheduler = new TrainingScheduler(resources);
  }

  /** Queues a combination's folds. */
  public void add(Combination combination) {
    combination.jobs().forEach(this::add);
  }

  /** Queues its model of all frames. Jobs start in the order in which they were queued. */
  public void addFinal(Combination combination) {
    Job job = combination.finalJob();
    toBeSaved.add(job);
    add(job);
  }

  private void add(Job job) {
    queued.computeIfAbsent(
        job,
        unused -> {
          Supplier<Supplier<FoldResult>> outcome =
              scheduler.add(job, (shared, progress) -> attempt(job, shared, progress));
          return () -> outcome.get().get();
        });
  }

  /**
   * The model of all frames may exceed a limit of size that the smaller folds did not. If nothing
   * is scored by it, the other jobs go on, and the refusal waits for whoever asks for that model.
   */
  private Supplier<FoldResult> attempt(Job job, SharedWork shared, DoubleConsumer progress) {
    try {
      FoldResult result = job.fit(toBeSaved.contains(job), shared, progress, resources);
      return () -> result;
    } catch (DataException refusal) {
      if (!job.fold().tests().isEmpty()) {
        throw refusal;
      }
      return () -> {
        throw refusal;
      };
    }
  }

  /** Does all that was queued, side by side. */
  public void run() {
    scheduler.run("Fitting");
  }

  /** A combination's held-out predictions, once the queue has run. */
  public CombinationFits fits(Combination combination) {
    SplitTarget target = combination.target();
    List<FoldResult> folds = new ArrayList<>();
    for (Job job : combination.jobs()) {
      FoldResult fit = job.trainsOnAll() ? finalFit(combination) : result(job);
      folds.add(
          combination
              .chain()
              .readOut(
                  fit, target.responses().get(job.number()), target.folds().get(job.number())));
    }
    return new CombinationFits(combination, folds);
  }

  /**
   * A combination's model of all frames, once the queue has run.
   *
   * @throws DataException if the model refused so many frames
   */
  public FoldResult finalFit(Combination combination) {
    return checked.computeIfAbsent(
        combination.finalJob(),
        whole -> {
          List<FoldResult> folds =
              combination.jobs().stream()
                  .filter(job -> !job.trainsOnAll())
                  .map(this::result)
                  .toList();
          return resources
              .log()
              .timed(
                  "fit",
                  () ->
                      combination
                          .chain()
                          .checked(result(whole), folds, combination.target(), resources));
        });
  }

  private FoldResult result(Job job) {
    return Objects.requireNonNull(queued.get(job), "the job was not queued").get();
  }
}
