package org.retigraph.model.bglr;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.retigraph.model.graph.EdgeScatter;
import org.retigraph.model.graph.WeightedEdges;
import org.retigraph.model.linalg.Decay;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.Lbfgs;
import org.retigraph.model.linalg.ScaledVectors;
import org.retigraph.model.linalg.SymmetricOperator;

/**
 * The objective E of Equation 62 as a function of B. F holds the nodes' features in rows, and L is
 * the Laplacian of the graph with weights {@code c exp(-d)}. Nodes are projected once, as {@code Z
 * = F B'}, so no outer product is ever formed for an edge.
 */
record GlrObjective(ScaledVectors features, WeightedEdges costs) {
  /** Covers single-precision rounding in H, so that the bound stays a bound. */
  private static final double ROUNDING = 1 + 1e-5;

  /** Each edge's d = |B (f_i - f_j)|^2. */
  double[] distances(DMatrixRMaj b) {
    return distances(features.batches(b).stream().map(features::project));
  }

  /** The same from the nodes' coordinates, which come in batches of columns. */
  private double[] distances(Stream<DMatrixRMaj> coordinates) {
    return coordinates
        .map(z -> WeightedEdges.squaredLengths(costs.edges(), z))
        .reduce(
            (sum, more) -> {
              Dense.addScaled(sum, 1, more);
              return sum;
            })
        .orElseThrow();
  }

  /** Each edge's c exp(-d). */
  WeightedEdges terms(double[] distances) {
    double[] terms = Decay.inPlace(distances.clone());
    double[] weights = costs.weights();
    for (int e = 0; e < terms.length; e++) {
      terms[e] *= weights[e];
    }
    return new WeightedEdges(costs.edges(), terms);
  }

  static double value(WeightedEdges terms, DMatrixRMaj b, double mu) {
    double sum = mu * Dense.dot(b.data, b.data);
    for (double term : terms.weights()) {
      sum += term;
    }
    return sum;
  }

  /** E and {@code dE/dB = 2 mu B - 2 Z' L F}, for B given row by row. */
  Lbfgs.Objective withMu(double mu) {
    return evaluating(mu, (batch, number) -> features.project(batch));
  }

  /**
   * As {@link #withMu}, but more precise near {@code start}. Only the change in B is projected, so
   * the rounding error shrinks with that change and does not hide the last small improvements.
   */
  Lbfgs.Objective near(DMatrixRMaj start, double mu) {
    List<DMatrixRMaj> starts = features.batches(start);
    List<Supplier<DMatrixRMaj>> origins =
        projections(starts, (batch, number) -> features.project(batch));
    return evaluating(
        mu,
        (batch, number) -> {
          DMatrixRMaj z =
              features.project(CommonOps_DDRM.subtract(batch, starts.get(number), null));
          CommonOps_DDRM.addEquals(z, origins.get(number).get());
          return z;
        });
  }

  /** Gives Z for one of B's batches of rows, given with its number. */
  private interface Projection {
    DMatrixRMaj of(DMatrixRMaj batch, int number);
  }

  /**
   * Each batch's Z. As many as fit into a sixteenth of the heap are kept, and the others are made
   * again at each use, so the heap's size changes the time but never the result.
   */
  private List<Supplier<DMatrixRMaj>> projections(
      List<DMatrixRMaj> batches, Projection projection) {
    long room = Runtime.getRuntime().maxMemory() / 16;
    List<Supplier<DMatrixRMaj>> all = new ArrayList<>();
    for (DMatrixRMaj batch : batches) {
      int number = all.size();
      room -= (long) Double.BYTES * features.packed().count() * batch.numRows;
      if (room >= 0 || number == 0) {
        DMatrixRMaj z = projection.of(batch, number);
        all.add(() -> z);
      } else {
        all.add(() -> projection.of(batch, number));
      }
    }
    return all;
  }

  private Lbfgs.Objective evaluating(double mu, Projection projection) {
    return (x, gradient) -> {
      DMatrixRMaj b = DMatrixRMaj.wrap(x.length / features.width(), features.width(), x);
      List<Supplier<DMatrixRMaj>> z = projections(features.batches(b), projection);
      WeightedEdges terms = terms(distances(z.stream().map(Supplier::get)));
      int at = 0;
      for (Supplier<DMatrixRMaj> batch : z) {
        for (double push : features.combine(terms.laplacianTimes(batch.get())).data) {
          gradient[at] = 2 * (mu * x[at] - push);
          at++;
        }
      }
      return value(terms, b, mu);
    };
  }

  /** H = F' L F; dE/dM is mu I - H, so at the optimum no eigenvalue of H exceeds mu. */
  SymmetricOperator scatter(WeightedEdges terms) {
    return new EdgeScatter(features, terms);
  }

  /** An estimate of the least mu at which M = 0 is optimal. It only sets the scale for tuning. */
  double largestUsefulMu(SplittableRandom random) {
    return scatter(costs)
        .estimateLargest(1, Dense.gaussian(4, features.width(), random), 8)
        .values()[0];
  }

  /**
   * A value that E cannot go below: the dual objective {@code sum c (u - u ln u)}, where u is
   * {@code exp(-d)} scaled down until no eigenvalue of H exceeds mu.
   */
  static double lowerBound(
      WeightedEdges terms, double[] distances, double mu, double largestEigenvalue) {
    double shrink = largestEigenvalue > 0 ? Math.min(1, mu / (ROUNDING * largestEigenvalue)) : 1;
    double offset = 1 - Math.log(shrink);
    double sum = 0;
    for (int e = 0; e < distances.length; e++) {
      sum += terms.weights()[e] * (offset + distances[e]);
    }
    return shrink * sum;
  }
}
