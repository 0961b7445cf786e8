package org.retigraph.pipeline.analysis;

import java.util.function.DoubleFunction;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.PrincipalAxes;
import org.retigraph.model.linalg.RidgePath;
import org.retigraph.model.transform.FittedTransform;
import org.retigraph.model.transform.Standardise;
import org.retigraph.model.transform.Units;
import org.retigraph.model.tuning.Split;
import org.retigraph.model.tuning.Splitter;

/**
 * Ridge regression of the stimulus's leading principal components on the population's response.
 *
 * @param weights one row for each component
 */
record Decoder(FittedTransform scaling, DMatrixRMaj weights, PrincipalAxes stimulus) {
  /** As shares of the mean eigenvalue of the responses' scatter, the strongest first. */
  private static final double[] PENALTIES = {1000, 100, 30, 10, 3, 1, 0.3, 0.1, 0.01};

  private static final int INNER_FOLDS = 4;

  /** Fits to frames and the responses to them, choosing the penalty by folds inside them. */
  static Decoder fit(Nodes responses, Vectors frames, int components, Splitter inner) {
    PrincipalAxes stimulus = PrincipalAxes.of(frames, components);
    FittedTransform scaling =
        new Standardise().fit(responses.vectors(), Units.ofRuns(responses.vectors().width()));
    Vectors x = scaling.apply(responses.vectors());
    Vectors y = Vectors.of(stimulus.coordinates(frames).toMatrix());
    double[] errors = new double[PENALTIES.length];
    for (Split split : inner.split(responses.times(), INNER_FOLDS)) {
      if (split.train().length < 2) {
        continue;
      }
      DoubleFunction<DMatrixRMaj> path = ridge(x.select(split.train()), y.select(split.train()));
      for (int k = 0; k < PENALTIES.length; k++) {
        double[] error =
            Dense.project(x.select(split.test()), path.apply(PENALTIES[k])).toMatrix().data;
        Dense.addScaled(error, -1, y.read(split.test()).data);
        errors[k] += Dense.dot(error, error);
      }
    }
    return new Decoder(
        scaling, ridge(x, y).apply(PENALTIES[Rows.smallest(errors, 1)[0]]), stimulus);
  }

  /** The weights for any penalty, from one decomposition. Both sides are centred already. */
  private static DoubleFunction<DMatrixRMaj> ridge(Vectors x, Vectors y) {
    RidgePath path = RidgePath.throughOrigin(x, y);
    return penalty -> path.coefficients(penalty * path.totalScatter() / x.width());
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
