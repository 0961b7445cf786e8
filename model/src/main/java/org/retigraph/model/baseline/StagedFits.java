package org.retigraph.model.baseline;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.retigraph.model.Fit;
import org.retigraph.model.Model;
import org.retigraph.model.Trainer;

/**
 * Fits of a learner that trains step by step. The candidates pair each value of one setting, such
 * as the depth of the trees, with each number of steps. All candidates with the same value are
 * snapshots of a single training run.
 *
 * @param <V> the type of that setting, whose values are called variants
 */
public final class StagedFits<V> implements Trainer.Fits {
  /** One variant's training, which holds native memory. */
  public interface Run extends AutoCloseable {
    /**
     * Continues training until it has made this many steps in all, and returns the model so far.
     */
    Model advanceTo(int steps);

    @Override
    void close();
  }

  /** The candidates: each variant with each length. Lengths ascend. */
  public record Grid<V>(
      String variantName, List<V> variants, String lengthName, List<Integer> lengths) {
    public List<String> candidates() {
      return variants.stream()
          .flatMap(
              v -> lengths.stream().map(n -> variantName + "=" + v + " " + lengthName + "=" + n))
          .toList();
    }
  }

  private final Grid<V> grid;
  private final Function<V, Run> begin;
  private final Runnable release;
  private @Nullable Run run;
  private int last;

  /** {@code release} frees what the runs share. */
  public StagedFits(Grid<V> grid, Function<V, Run> begin, Runnable release) {
    this.grid = grid;
    this.begin = begin;
    this.release = release;
  }

  @Override
  public Fit fit(int candidate) {
    int stages = grid.lengths().size();
    if (run == null || candidate / stages != last / stages || candidate < last) {
      endRun();
      run = begin.apply(grid.variants().get(candidate / stages));
    }
    last = candidate;
    return Fit.of(run.advanceTo(grid.lengths().get(candidate % stages)));
  }

  private void endRun() {
    if (run != null) {
      run.close();
      run = null;
    }
  }

  @Override
  public void close() {
    endRun();
    release.run();
  }
}
