package org.retigraph.model.trains;

import java.util.Arrays;
import java.util.function.IntFunction;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.retigraph.model.data.Floats;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.linalg.FloatProducts;

/**
 * Logistic regression of one cell's spikes on some columns of its {@link Design}, by Newton's
 * method. The problem is convex. For one thread.
 */
final class Regression {
  /** The precision of the Gaussian prior on each weight. */
  static final double RIDGE = 1;

  /** Products are in single precision, so a curvature is raised by this share to stay positive. */
  private static final double ROUNDING = 2e-5;

  private static final int MOST_STEPS = 40;

  /** In nats a spike: a step that gains less ends the fit. */
  private static final double TOLERANCE = 2e-4;

  /** After a step that gains less than this, the curvature has hardly changed and is kept. */
  private static final double SMALL_STEP = 1e-2;

  private final Design design;
  private final FloatProducts products;

  /** By block and row, at the weights that were last tried: the counts less their expectation. */
  final float[][] residuals;

  /** And their variance. Both allow for the rows' weights. */
  final float[][] variances;

  Regression(Design design, FloatProducts products) {
    this.design = design;
    this.products = products;
    residuals = new float[design.blocks()][design.blockLength()];
    variances = new float[design.blocks()][design.blockLength()];
  }

  /**
   * The most probable weights. It leaves the residuals and the variances at those.
   *
   * @param prior the weights that are most probable before any spike is seen
   */
  double[] fit(int[] columns, double[] prior, double[] start) {
    double spikes = Math.max(100, design.spikes());
    double[] weights = start;
    double loss = loss(columns, prior, weights);
    DMatrixRMaj curvature = gram(columns, 0, 1, block -> variances[block]);
    for (int step = 0; step < MOST_STEPS; step++) {
      double[] slope = slope(columns, 0, 1);
      Dense.addScaled(slope, -RIDGE, weights);
      Dense.addScaled(slope, RIDGE, prior);
      double[] direction = solve(curvature, RIDGE, new DMatrixRMaj(slope)).data;
      double promised = Dense.dot(slope, direction) / 2;
      if (!(promised > TOLERANCE * spikes)) {
        break;
      }
      double before = loss;
      double[] from = weights;
      double size = 2;
      do {
        size /= 2;
        weights = from.clone();
        Dense.addScaled(weights, size, direction);
        loss = loss(columns, prior, weights);
      } while (!(loss <= before) && size > 1e-6);
      if (size < 1 || before - loss > SMALL_STEP * spikes || step % 3 == 2) {
        curvature = gram(columns, 0, 1, block -> variances[block]);
      }
    }
    return weights;
  }

  /** In nats, with the prior's part. */
  private double loss(int[] columns, double[] prior, double[] weights) {
    float[] single = Floats.of(weights.length, k -> weights[k]);
    float[] logOdds = new float[design.blockLength()];
    double loss = 0;
    for (int block = 0; block < design.blocks(); block++) {
      FloatLoops.combine(logOdds, 0, design.block(block, columns), single);
      loss += loss(block, logOdds);
    }
    for (int k = 0; k < weights.length; k++) {
      loss += RIDGE * (weights[k] - prior[k]) * (weights[k] - prior[k]) / 2;
    }
    return loss;
  }

  private double loss(int block, float[] logOdds) {
    float[] counts = design.counts[block];
    float[] weights = design.weights[block];
    double loss = 0;
    for (int row = 0; row < logOdds.length; row++) {
      double chances = weights[row] * design.mostSpikes;
      double odds = Math.exp(Math.max(-40, Math.min(40, logOdds[row])));
      double against = 1 / (1 + odds);
      residuals[block][row] = (float) (counts[row] - chances * odds * against);
      variances[block][row] = (float) (chances * odds * against * against);
      // Most odds are small, and there the series for log(1 + x) is far quicker.
      double softplus =
          odds < 0.05
              ? odds * (1 - odds * (1.0 / 2 - odds * (1.0 / 3 - odds / 4)))
              : logOdds[row] > 40 ? logOdds[row] : Math.log(1 + odds);
      loss += chances * softplus - counts[row] * logOdds[row];
    }
    return loss;
  }

  /** Each column's product with the residuals, in every {@code stride}-th block from the first. */
  double[] slope(int[] columns, int first, int stride) {
    double[] slope = new double[columns.length];
    for (int block = first; block < design.blocks(); block += stride) {
      float[][] own = design.block(block, columns);
      for (int k = 0; k < slope.length; k++) {
        slope[k] += FloatLoops.dot(own[k], residuals[block]);
      }
    }
    return slope;
  }

  /** The columns' products with each other in the same blocks, with weights by block and row. */
  DMatrixRMaj gram(int[] columns, int first, int stride, IntFunction<float[]> weights) {
    float[][] sum = new float[columns.length][columns.length];
    float[][] weighted = new float[columns.length][design.blockLength()];
    for (int block = first; block < design.blocks(); block += stride) {
      float[][] own = design.block(block, columns);
      float[] factors = weights.apply(block);
      for (int k = 0; k < own.length; k++) {
        System.arraycopy(own[k], 0, weighted[k], 0, factors.length);
        FloatLoops.multiply(weighted[k], factors);
      }
      products.addTimesTransposed(weighted, own, sum);
    }
    return Floats.matrix(sum);
  }

  /** Solves {@code (gram + ridge I) X = right}; X is 0 if rounding has made that impossible. */
  static DMatrixRMaj solve(DMatrixRMaj gram, double ridge, DMatrixRMaj right) {
    DMatrixRMaj raised = gram.copy();
    for (int k = 0; k < raised.numRows; k++) {
      raised.add(k, k, ridge + ROUNDING * gram.get(k, k));
    }
    DMatrixRMaj solution = right.createLike();
    if (!CommonOps_DDRM.solveSPD(raised, right, solution)) {
      Arrays.fill(solution.data, 0);
    }
    return solution;
  }
}
