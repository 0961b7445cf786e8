package org.retigraph.pipeline.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.Lanczos;
import org.retigraph.model.linalg.PrincipalAxes;
import org.retigraph.model.linalg.RidgePath;
import org.retigraph.model.transform.FittedTransform;
import org.retigraph.model.tuning.Split;
import org.retigraph.model.tuning.Splitter;

/**
 * Ridge regression of the stimulus's leading principal components on the population's response.
 *
 * @param weights one row for each component
 */
record Decoder(FittedTransform scaling, DMatrixRMaj weights, PrincipalAxes stimulus) {
  /** As shares of the mean eigenvalue of the responses' scatter, the strongest first. */
  static final List<Double> PENALTIES =
      List.of(1000.0, 100.0, 30.0, 10.0, 3.0, 1.0, 0.3, 0.1, 0.01);

  private static final int INNER_FOLDS = 4;

  /** Errors of the fitted values, as shares of their size: to compare penalties, and to score. */
  private static final double ROUGH = 0.05;

  private static final double FULL = 1e-4;

  /**
   * Fits to some frames and the responses to them, choosing the penalty by folds inside them.
   *
   * @param pixels those of all frames
   */
  static Decoder fit(
      LaggedResponses responses, Vectors pixels, int[] train, int components, Splitter inner) {
    Vectors frames = pixels.select(train);
    PrincipalAxes stimulus = PrincipalAxes.of(frames, components);
    Vectors y = Vectors.of(stimulus.coordinates(frames).toMatrix());
    List<Split> splits =
        inner.split(Rows.asDoubles(train), INNER_FOLDS).stream()
            .filter(split -> split.train().length > 1)
            .toList();
    List<int[]> sets =
        Stream.concat(splits.stream().map(Split::train), Stream.of(Rows.all(train.length)))
            .toList();
    List<Regression> regressions = new ArrayList<>();
    try (LaggedDesign x = new LaggedDesign(responses, train)) {
      for (int[] set : sets) {
        Lanczos lanczos = new Lanczos(x.scatter(set), x.combine(y.read(set), set));
        regressions.add(new Regression(lanczos, x.meanEigenvalue(set)));
      }
      int best = choose(regressions, splits, x, y);
      return new Decoder(
          x.scaling(),
          regressions.get(splits.size()).weights(best, FULL, List.of(PENALTIES.get(best))),
          stimulus);
    } finally {
      regressions.forEach(regression -> regression.lanczos().close());
    }
  }

  /** Both sides are centred already, so there is no intercept. */
  private record Regression(Lanczos lanczos, double meanEigenvalue) {
    /** The weights for some penalties, which are right down to the one numbered {@code solved}. */
    DMatrixRMaj weights(int solved, double tolerance, List<Double> penalties) {
      return RidgePath.downTo(PENALTIES.get(solved) * meanEigenvalue, tolerance, lanczos)
          .coefficients(penalties.stream().mapToDouble(share -> share * meanEigenvalue).toArray());
    }
  }

  /**
   * The number of the penalty with the least held-out error. Weak penalties are slow to solve for,
   * so those beyond the best one's neighbour are judged by their unfinished solutions.
   */
  private static int choose(
      List<Regression> regressions, List<Split> splits, LaggedDesign x, Vectors y) {
    int solved = PENALTIES.size() / 3;
    while (true) {
      double[] errors = new double[PENALTIES.size()];
      for (int fold = 0; fold < splits.size(); fold++) {
        int[] test = splits.get(fold).test();
        DMatrixRMaj predicted =
            x.project(regressions.get(fold).weights(solved, ROUGH, PENALTIES), test);
        DMatrixRMaj truth = y.read(test);
        for (int i = 0; i < test.length; i++) {
          for (int column = 0; column < predicted.numCols; column++) {
            double error = predicted.get(i, column) - truth.get(i, column % truth.numCols);
            errors[column / truth.numCols] += error * error;
          }
        }
      }
      int best = Rows.smallest(errors, 1)[0];
      if (best < solved || solved == PENALTIES.size() - 1) {
        return best;
      }
      solved = Math.min(Math.min(best + 1, solved + 2), PENALTIES.size() - 1);
    }
  }

  /** The frames that some responses stand for, one in each row. */
  DMatrixRMaj reconstruct(Vectors responses) {
    DMatrixRMaj frames =
        Blas.times(Dense.project(scaling.apply(responses), weights).toMatrix(), stimulus.axes());
    for (int at = 0; at < frames.getNumElements(); at++) {
      frames.data[at] += stimulus.mean()[at % frames.numCols];
    }
    return frames;
  }
}
