package org.retigraph.model.trains;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.mult.VectorVectorMult_DDRM;
import org.retigraph.model.data.Floats;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Dense;

/**
 * Chooses a cell's neighbours by inner validation. Each inner fold's log-likelihood is taken to be
 * quadratic about the fit without coupling, so trying an edge costs one small solve for each fold.
 * The candidate that gains most in the held-out folds is added for as long as it gains enough, and
 * one that the later ones have made needless is dropped again.
 *
 * <p>A neighbour's rate may tell something of the stimulus that the cell's own rate missed. That is
 * no coupling, so the candidates' expected traces are fitted first and earn nothing.
 */
final class EdgeChoice {
  /** In nats. An independent cell's four weights gain this about once in a thousand tries. */
  private static final double LEAST_GAIN = 5;

  /** In nats a spike. In a long recording, the rates' small shared errors would pass without it. */
  private static final double LEAST_SHARE = 0.0005;

  /** A candidate's expected traces that are fitted first. */
  private static final int[] EXPECTED = {0, 2, 3};

  /**
   * The chosen neighbours.
   *
   * @param columns their columns of the design, by neighbour and then by trace
   */
  record Chosen(int[] cells, int[] columns) {}

  /** By fold, for the candidates' traces alone: the slope and the curvature. */
  private final List<double[]> slopes = new ArrayList<>();

  private final List<DMatrixRMaj> curvatures = new ArrayList<>();

  /** Takes a regression whose last fit was the one with history. */
  static Chosen of(Design design, Regression regression, int[] candidates) {
    if (candidates.length == 0) {
      return new Chosen(candidates, candidates);
    }
    IntStream.Builder given = IntStream.builder();
    IntStream.Builder tried = IntStream.builder();
    IntStream.range(0, Past.INPUTS).forEach(given);
    for (int other : candidates) {
      int[] own =
          design.add(other, Basis.COUPLED, Basis.COUPLED + EXPECTED.length, EdgeChoice::read);
      Arrays.stream(own, 0, Basis.COUPLED).forEach(tried);
      Arrays.stream(own, Basis.COUPLED, own.length).forEach(given);
    }
    int[] traces = tried.build().toArray();
    int[] chosen =
        new EdgeChoice(regression, given.build().toArray(), traces)
            .choose(candidates.length, LEAST_GAIN + LEAST_SHARE * design.spikes());
    int[] sorted = Rows.pick(chosen, Rows.sortedBy(Rows.asDoubles(Rows.pick(candidates, chosen))));
    return new Chosen(Rows.pick(candidates, sorted), Rows.pick(traces, tracesOf(sorted)));
  }

  private static void read(Past past, float[] into) {
    for (int k = 0; k < Basis.COUPLED; k++) {
      into[k] = past.surplus(k);
    }
    for (int k = 0; k < EXPECTED.length; k++) {
      into[Basis.COUPLED + k] = past.expected(EXPECTED[k]);
    }
  }

  private EdgeChoice(Regression regression, int[] given, int[] traces) {
    int[] all = IntStream.concat(Arrays.stream(given), Arrays.stream(traces)).toArray();
    int first = given.length;
    for (int fold = 0; fold < Design.FOLDS; fold++) {
      DMatrixRMaj gram =
          regression.gram(all, fold, Design.FOLDS, block -> information(regression, block));
      double[] slope = regression.slope(all, fold, Design.FOLDS);
      // What is left of the traces once the given columns have explained what they can.
      DMatrixRMaj cross = CommonOps_DDRM.extract(gram, 0, first, first, all.length);
      DMatrixRMaj explained =
          Regression.solve(
              CommonOps_DDRM.extract(gram, 0, first, 0, first),
              Regression.RIDGE / Design.FOLDS,
              cross);
      DMatrixRMaj curvature = CommonOps_DDRM.extract(gram, first, all.length, first, all.length);
      CommonOps_DDRM.multAddTransA(-1, cross, explained, curvature);
      DMatrixRMaj rest = new DMatrixRMaj(Arrays.copyOfRange(slope, first, all.length));
      CommonOps_DDRM.multAddTransA(
          -1, explained, new DMatrixRMaj(Arrays.copyOf(slope, first)), rest);
      slopes.add(rest.data);
      curvatures.add(curvature);
    }
  }

  /**
   * The mean of the variance that the fit expects and the one that is seen. The first alone would
   * let one unlikely spike, or one heavily weighted bin, pass for an edge.
   */
  private static float[] information(Regression regression, int block) {
    float[] residuals = regression.residuals[block];
    float[] variances = regression.variances[block];
    return Floats.of(
        residuals.length, row -> (variances[row] + residuals[row] * residuals[row]) / 2);
  }

  /** Positions among the candidates. */
  private int[] choose(int candidates, double least) {
    int[] chosen = new int[0];
    while (chosen.length < candidates) {
      int[] before = chosen;
      List<int[]> larger =
          IntStream.range(0, candidates)
              .filter(other -> Arrays.binarySearch(before, other) < 0)
              .mapToObj(other -> Rows.merged(before, new int[] {other}))
              .toList();
      chosen = best(larger);
      if (gain(chosen) < gain(before) + least) {
        return pruned(before, least);
      }
    }
    return pruned(chosen, least);
  }

  private int[] pruned(int[] chosen, double least) {
    if (chosen.length < 2) {
      return chosen;
    }
    int[] smaller =
        best(
            Arrays.stream(chosen)
                .mapToObj(left -> Arrays.stream(chosen).filter(own -> own != left).toArray())
                .toList());
    return gain(chosen) < gain(smaller) + least ? pruned(smaller, least) : chosen;
  }

  private int[] best(List<int[]> sets) {
    return sets.get(Rows.largest(sets.stream().mapToDouble(this::gain).toArray(), 1)[0]);
  }

  /** The nats that some candidates gain in each fold when they are fitted to the others. */
  private double gain(int[] candidates) {
    if (candidates.length == 0) {
      return 0;
    }
    int[] own = tracesOf(candidates);
    DMatrixRMaj[] parts = new DMatrixRMaj[Design.FOLDS];
    DMatrixRMaj total = new DMatrixRMaj(own.length, own.length);
    double[] totalSlope = new double[own.length];
    for (int fold = 0; fold < parts.length; fold++) {
      parts[fold] =
          CommonOps_DDRM.extract(
              curvatures.get(fold), own, own.length, own, own.length, total.createLike());
      CommonOps_DDRM.addEquals(total, parts[fold]);
      Dense.addScaled(totalSlope, 1, Rows.pick(slopes.get(fold), own));
    }
    double gain = 0;
    for (int fold = 0; fold < parts.length; fold++) {
      double[] heldOut = Rows.pick(slopes.get(fold), own);
      double[] trained = totalSlope.clone();
      Dense.addScaled(trained, -1, heldOut);
      DMatrixRMaj weights =
          Regression.solve(
              CommonOps_DDRM.subtract(total, parts[fold], total.createLike()),
              Regression.RIDGE,
              new DMatrixRMaj(trained));
      gain +=
          Dense.dot(heldOut, weights.data)
              - VectorVectorMult_DDRM.innerProdA(weights, parts[fold], weights) / 2;
    }
    return gain;
  }

  private static int[] tracesOf(int[] candidates) {
    int[] traces = new int[candidates.length * Basis.COUPLED];
    Arrays.setAll(traces, i -> candidates[i / Basis.COUPLED] * Basis.COUPLED + i % Basis.COUPLED);
    return traces;
  }
}
