package org.retigraph.model.glmnn;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Moments;
import org.retigraph.model.graph.WeightedEdges;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.Eigen;

/**
 * The axes along which {@code V + mu I} is diagonal for every mu; {@link Triplets} defines V and H.
 * Scaling them so that this matrix is the identity makes the problem well conditioned, and lets the
 * lower bound be found from one eigenvalue of H.
 */
final class Whitening {
  /** Scatter below this fraction of the largest is rounding noise. */
  private static final double NOISE = 1e-12;

  private final MarginProblem problem;
  private final DMatrixRMaj axes;
  private final double[] units;

  /** V along each axis; exactly 0 where it is noise. */
  private final double[] pull;

  /** The scatter of all edges along each axis on which V is 0; otherwise, and if noise, 0. */
  private final double[] free;

  /** Without a trace penalty the axes need not be orthonormal, and no column's unit matters. */
  Whitening(MarginProblem problem, boolean penalised) {
    this.problem = problem;
    units =
        Arrays.stream(Moments.of(problem.points()).deviation())
            .map(deviation -> penalised || deviation == 0 ? 1 : 1 / deviation)
            .toArray();
    DMatrixRMaj v = problem.scatter(problem.triplets().pull());
    Eigen eigen = Blas.eigen(Dense.scaleColumns(Dense.scaleRows(v, c -> units[c]), units));
    axes = Dense.scaleColumns(eigen.vectors(), units);
    double noise = NOISE * Math.max(eigen.values()[0], penalised ? 0 : problem.points().count());
    pull = Arrays.stream(eigen.values()).map(value -> value > noise ? value : 0).toArray();
    free = new double[pull.length];
    Edges edges = problem.triplets().edges();
    for (int k = 0; k < pull.length && !penalised; k++) {
      if (pull[k] == 0) {
        DMatrixRMaj along = problem.project(Dense.rows(axes, new int[] {k}));
        double scatter = Arrays.stream(WeightedEdges.squaredLengths(edges, along)).sum();
        free[k] = scatter > 1e3 * noise ? scatter : 0;
      }
    }
  }

  /** One axis in each row. */
  DMatrixRMaj axes() {
    return axes;
  }

  /** The factor that whitens each axis; 0 for one along which no edge has any length. */
  double[] scales(double mu) {
    return IntStream.range(0, pull.length)
        .mapToDouble(k -> pull[k] + mu + free[k])
        .map(size -> size > 0 ? 1 / Math.sqrt(size) : 0)
        .toArray();
  }

  /**
   * Whether some direction lengthens different-label edges at no cost. No scaling of the
   * multipliers is then feasible, so the only lower bound is 0.
   */
  boolean singular() {
    return Arrays.stream(free).anyMatch(scatter -> scatter > 0);
  }

  /** Rows of weights on the problem's columns, as weights on the whitened axes. */
  DMatrixRMaj whiten(DMatrixRMaj rows, double mu) {
    double[] undoUnits = Arrays.stream(units).map(unit -> 1 / (unit * unit)).toArray();
    return Dense.scaleColumns(
        Blas.timesTransposed(Dense.scaleColumns(rows.copy(), undoUnits), axes),
        Arrays.stream(scales(mu)).map(scale -> scale > 0 ? 1 / scale : 0).toArray());
  }

  /** The reverse of {@link #whiten}. */
  DMatrixRMaj unwhiten(DMatrixRMaj rows, double mu) {
    return Blas.times(Dense.scaleColumns(rows.copy(), scales(mu)), axes);
  }

  /** H(u) on the whitened axes. */
  DMatrixRMaj push(double[] u, double mu) {
    double[] scales = scales(mu);
    DMatrixRMaj white = Dense.scaleRows(axes.copy(), k -> scales[k]);
    return Blas.timesTransposed(
        Blas.times(white, problem.scatter(problem.triplets().push(u))), white);
  }

  /** A value that is at most the optimum, for any multipliers from 0 to rho. */
  double lowerBound(double[] u, double mu) {
    return singular() ? 0 : problem.dualValue(u, Blas.largest(push(u, mu), 1).values()[0]);
  }
}
