package org.retigraph.pipeline.stage.train;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.util.Parallel;
import org.retigraph.pipeline.util.Progress;

/** Runs fits side by side, on as many threads as there is memory for. For one thread. */
public final class TrainingScheduler {
  private final Resources resources;
  private final List<Consumer<DoubleConsumer>> fits = new ArrayList<>();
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
    return addWithProgress(bytes, progress -> fit.get());
  }

  /** The same for a long fit, which reports the share of it that is done. */
  public <R> Supplier<R> addWithProgress(long bytes, Function<DoubleConsumer, R> fit) {
    AtomicReference<R> result = new AtomicReference<>();
    fits.add(progress -> result.set(fit.apply(progress)));
    mostBytes = Math.max(mostBytes, bytes);
    return () -> Objects.requireNonNull(result.get(), "the fit has not run");
  }

  /** Does all that was queued, under a label for the progress display. */
  public void run(String label) {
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
