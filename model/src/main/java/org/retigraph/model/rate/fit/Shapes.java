package org.retigraph.model.rate.fit;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.retigraph.model.rate.field.InputFields;
import org.retigraph.model.rate.input.Batch;
import org.retigraph.model.rate.input.Past;
import org.retigraph.model.rate.input.TrainingFrames;
import org.retigraph.model.rate.input.Window;

/** Lists the shapes of network that suit a stimulus and a population, for validation to try. */
final class Shapes {
  /** Up to this many cells have little to share, and can afford large shapes of their own. */
  private static final int FEW_CELLS = 12;

  /** The most pairs of an input and a lag bin in a window. */
  private static final int WHOLE_WINDOW = 1024;

  /** The pairs that are picked for a few cells, where there are more than a window holds. */
  private static final int PICKED_WINDOW = 512;

  /** The rows of B where they are free filters of a few cells. */
  private static final int MOST_ROWS = 8;

  /**
   * A shape that has not been built yet.
   *
   * @param epochs the most passes that it is given
   */
  record Shape(int epochs, Function<SplittableRandom, Candidate> start) {}

  private final Kind kind;
  private final InputFields selected;
  private final TrainingFrames frames;
  private final boolean few;

  private Shapes(Kind kind, InputFields selected, TrainingFrames frames) {
    this.kind = kind;
    this.selected = selected;
    this.frames = frames;
    few = frames.cells() <= FEW_CELLS;
  }

  /** There is at least one. */
  static List<Shape> suitedTo(Kind kind, InputFields selected, TrainingFrames frames, Past past) {
    Shapes shapes = new Shapes(kind, selected, frames);
    List<Shape> all = new ArrayList<>();
    boolean fits = selected.series().length * frames.lags().count() <= WHOLE_WINDOW;
    boolean onGrid = selected.places().onGrid();
    // Of a wide table, one window cannot hold what all of many cells need, but their masks can.
    if (onGrid || !(fits || shapes.few)) {
      all.add(shapes.subunits());
    }
    if (!onGrid || fits || shapes.few) {
      Window window = selected.window(shapes.few && !fits ? PICKED_WINDOW : WHOLE_WINDOW);
      all.addAll(shapes.dense(window.upTo(past.least()), true));
      if (frames.lags().lookback() > past.least()) {
        all.addAll(shapes.dense(window, false));
      }
    }
    return all;
  }

  private Shape subunits() {
    HeadSize size = few ? HeadSize.of(kind, 4, 24) : HeadSize.of(kind, 3, 12);
    SubunitStart start = new SubunitStart(kind, selected, frames);
    return new Shape(epochs(6, few ? 800 : 400), random -> start.candidate(size, random));
  }

  /** Free filters of the far past are not tried, since each cell's own filters are just that. */
  private List<Shape> dense(Window window, boolean withFree) {
    int directions = few && kind != Kind.GLM ? MOST_ROWS - 1 : 0;
    DenseStart start = new DenseStart(kind, window, selected.series(), frames, directions);
    List<Shape> shapes = new ArrayList<>();
    double[] lassos = few ? new double[] {0.7, 2} : new double[] {0.7};
    HeadSize free = few ? HeadSize.of(kind, MOST_ROWS, 48) : HeadSize.of(kind, 3, 8);
    // How sparse a lone cell's filters are varies widely, and trying both strengths is cheap.
    for (double lasso : withFree ? lassos : new double[0]) {
      shapes.add(new Shape(epochs(6, 400), random -> start.freeFilters(free, lasso, random)));
    }
    if (kind != Kind.GLM) {
      HeadSize deep = HeadSize.of(kind, 4, 12);
      shapes.add(new Shape(epochs(8, 900), random -> start.hiddenLayers(deep, 0.5, random)));
    }
    return shapes;
  }

  /** A short recording gets more epochs, so that it takes about the given number of steps. */
  private int epochs(int fewest, int steps) {
    int batches = (frames.positions().length + Batch.SIZE - 1) / Batch.SIZE;
    return Math.max(fewest, steps / batches);
  }
}
