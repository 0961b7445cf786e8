package org.retigraph.model.transform;

import java.util.Arrays;
import java.util.OptionalInt;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.retigraph.model.data.DataException;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.State;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.plugin.AbstractProvider;

/**
 * The features X beside their diffusions AX, AAX and so on, as in a scalable inception graph
 * network (SIGN). A replaces each feature by the mean of itself and its neighbours on the layout's
 * grid. A model that shrinks its weights then prefers a smooth receptive field.
 */
public record Diffuse(int steps) implements Transform {
  private static final int MOST_STEPS = 16;

  public Diffuse {
    if (steps < 1 || steps > MOST_STEPS) {
      throw new IllegalArgumentException(
          "it needs a whole number from 1 to " + MOST_STEPS + ", as in diffuse:2");
    }
  }

  @Override
  public FittedTransform fit(Vectors training, Units units) {
    Edges grid = units.grid();
    if (grid.count() == 0) {
      throw new DataException(
          "diffuse needs features on a grid of places, as those of pixels, dog and the local"
              + " presets are. Use such features, and put it before pca and stride.");
    }
    Diffusion diffusion = new Diffusion(grid, training.width(), steps);
    return new Fitted(diffusion, Moments.of(diffusion.apply(training)).deviation());
  }

  @Override
  public FittedTransform restore(State state) {
    double[] deviations = state.vector("deviations");
    int width = deviations.length / (steps + 1);
    int[] from = state.indices("from", 0, width);
    int[] to = state.indices("to", 0, width);
    State.require(
        from.length == to.length && deviations.length % (steps + 1) == 0,
        "the arrays of diffuse do not fit each other");
    return new Fitted(new Diffusion(new Edges(from, to), width, steps), deviations);
  }

  private static final class Diffusion {
    private final Edges grid;
    private final int width;
    private final int steps;

    /** For each feature, one over the number of features in its mean. */
    private final double[] shares;

    Diffusion(Edges grid, int width, int steps) {
      this.grid = grid;
      this.width = width;
      this.steps = steps;
      shares =
          Arrays.stream(grid.incident(width)).mapToDouble(own -> 1.0 / (own.length + 1)).toArray();
    }

    Vectors apply(Vectors timeline) {
      return timeline.requireWidth(width).map(width * (steps + 1), this::apply);
    }

    private DMatrixRMaj apply(DMatrixRMaj block) {
      DMatrixRMaj all = new DMatrixRMaj(block.numRows, width * (steps + 1));
      for (int row = 0; row < block.numRows; row++) {
        System.arraycopy(block.data, row * width, all.data, row * all.numCols, width);
        for (int step = 1; step <= steps; step++) {
          int target = row * all.numCols + step * width;
          addWithNeighbours(all.data, target - width, target);
          for (int c = 0; c < width; c++) {
            all.data[target + c] *= shares[c];
          }
        }
      }
      return all;
    }

    /** The transpose of {@link #apply}, by Horner's rule. It overwrites its argument. */
    DMatrixRMaj transposed(DMatrixRMaj all) {
      for (int row = 0; row < all.numRows; row++) {
        for (int step = steps; step >= 1; step--) {
          int source = row * all.numCols + step * width;
          for (int c = 0; c < width; c++) {
            all.data[source + c] *= shares[c];
          }
          addWithNeighbours(all.data, source, source - width);
        }
      }
      return CommonOps_DDRM.extract(all, 0, all.numRows, 0, width);
    }

    /**
     * Adds to each feature of one stretch the same feature of another, and its neighbours there.
     */
    private void addWithNeighbours(double[] values, int source, int target) {
      for (int c = 0; c < width; c++) {
        values[target + c] += values[source + c];
      }
      int[] from = grid.from();
      int[] to = grid.to();
      for (int e = 0; e < from.length; e++) {
        values[target + from[e]] += values[source + to[e]];
        values[target + to[e]] += values[source + from[e]];
      }
    }
  }

  /** The deviations are the outputs', of which the first are the inputs. */
  private record Fitted(Diffusion diffusion, double[] deviations) implements FittedTransform {
    @Override
    public Vectors apply(Vectors timeline) {
      return diffusion.apply(timeline);
    }

    @Override
    public State state() {
      return State.EMPTY
          .with("from", diffusion.grid.from())
          .with("to", diffusion.grid.to())
          .with("deviations", deviations);
    }

    @Override
    public Units units(Units input) {
      return input.repeated(diffusion.steps + 1);
    }

    @Override
    public Loadings back(Loadings onOutputs) {
      double[] inverses = Arrays.stream(deviations).map(own -> own > 0 ? 1 / own : 0).toArray();
      double[] inputs = Arrays.copyOf(deviations, diffusion.width);
      return onOutputs.map(
          weights ->
              weights.numRows == 0
                  ? new DMatrixRMaj(0, diffusion.width)
                  : Dense.scaleColumns(
                      diffusion.transposed(Dense.scaleColumns(weights.copy(), inverses)), inputs));
    }
  }

  /** Provides {@code diffuse:K}. */
  public static final class Provider extends AbstractProvider implements TransformProvider {
    public Provider() {
      super(
          "diffuse",
          "diffuse:K sets the features beside K ever wider blurs of them over their grid");
    }

    @Override
    public Transform create(OptionalInt argument) {
      return new Diffuse(argument.orElse(0));
    }
  }
}
