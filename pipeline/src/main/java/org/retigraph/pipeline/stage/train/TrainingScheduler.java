package org.retigraph.pipeline.stage.train;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.retigraph.model.data.Parallel;
import org.retigraph.model.data.SharedWork;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.util.Progress;

/** Runs fits side by side, on as many threads as there is memory for. For one thread. */
public final class TrainingScheduler {
  private final Resources resources;

  /** The fits by what they share, in the order in which each input was first asked for. */
  private final Map<Object, Group> byInput = new LinkedHashMap<>();

  /** What all folds of the same features share. */
  private final Map<Object, Store> byFeatures = new HashMap<>();

  private record Group(Store store, List<Consumer<DoubleConsumer>> fits) {}

  /** Shared work, which is emptied when the last fit that is left has ended. */
  private record Store(SharedWork work, AtomicInteger left) {
    Store(SharedWork work) {
      this(work, new AtomicInteger());
    }

    void release() {
      if (left.decrementAndGet() == 0) {
        work.clear();
      }
    }
  }

  private long mostBytes;

  public TrainingScheduler(Resources resources) {
    this.resources = resources;
  }

  /**
   * Queues a fit. Fits start in this order, so queue the longest first.
   *
   * @param bytes roughly the heap that it needs
   * @return its result, once {@link #run} has returned
   */
  public <R> Supplier<R> add(long bytes, Supplier<R> fit) {
    return queue(new Object(), new Object(), bytes, (shared, progress) -> fit.get());
  }

  /**
   * The same for a job, which reports the share of it that is done. Jobs that can share work run
   * one after another, so that what they share need not be kept for long.
   */
  public <R> Supplier<R> add(Job job, BiFunction<SharedWork, DoubleConsumer, R> fit) {
    return queue(job.features().fingerprint(), job.input(), job.bytes(), fit);
  }

  private <R> Supplier<R> queue(
      Object features, Object input, long bytes, BiFunction<SharedWork, DoubleConsumer, R> fit) {
    AtomicReference<R> result = new AtomicReference<>();
    Store acrossFolds = byFeatures.computeIfAbsent(features, unused -> new Store(new SharedWork()));
    Group group =
        byInput.computeIfAbsent(
            input,
            unused -> new Group(new Store(new SharedWork(acrossFolds.work())), new ArrayList<>()));
    List<Store> stores = List.of(acrossFolds, group.store());
    stores.forEach(store -> store.left().incrementAndGet());
    group
        .fits()
        .add(
            progress -> {
              result.set(fit.apply(group.store().work(), progress));
              stores.forEach(Store::release);
            });
    mostBytes = Math.max(mostBytes, bytes);
    return () -> Objects.requireNonNull(result.get(), "the fit has not run");
  }

  /** Does all that was queued, under a label for the progress display. */
  public void run(String label) {
    List<Consumer<DoubleConsumer>> fits =
        byInput.values().stream().flatMap(group -> group.fits().stream()).toList();
    Progress.Task task = resources.progress().start(label, fits.size());
    UnaryOperator<Consumer<DoubleConsumer>> counted =
        fit -> {
          double[] reported = {0};
          DoubleConsumer progress =
              share -> {
                task.advance(share - reported[0]);
                reported[0] = share;
              };
          // A fit is not done until it has predicted, too.
          fit.accept(share -> progress.accept(0.99 * share));
          progress.accept(1);
          return fit;
        };
    int threads = Parallel.affordable(resources.threads(), mostBytes);
    resources.log().timed("fit", () -> Parallel.map(fits, threads, counted));
  }
}
