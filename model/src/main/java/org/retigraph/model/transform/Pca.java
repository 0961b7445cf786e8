package org.retigraph.model.transform;

import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.State;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.PrincipalAxes;

/** Keeps the leading principal components, or all that exist if there are fewer. */
public record Pca(int components) implements Transform {
  @Override
  public FittedTransform fit(Vectors training, Units units) {
    PrincipalAxes found = PrincipalAxes.of(training, components);
    // Constant features have no components; one zero column keeps the later stages defined.
    PrincipalAxes axes =
        found.variances().length > 0
            ? found
            : new PrincipalAxes(
                found.mean(), new DMatrixRMaj(1, training.width()), new double[] {1});
    return new Fitted(axes, Moments.of(training).deviation());
  }

  @Override
  public FittedTransform restore(State state) {
    DMatrixRMaj axes = state.matrix("axes");
    return new Fitted(
        new PrincipalAxes(
            state.vector("mean", axes.numCols), axes, state.vector("variances", axes.numRows)),
        state.vector("deviations", axes.numCols));
  }

  private record Fitted(PrincipalAxes principal, double[] deviations) implements FittedTransform {
    @Override
    public Vectors apply(Vectors timeline) {
      return principal.coordinates(timeline);
    }

    @Override
    public State state() {
      return State.EMPTY
          .with("mean", principal.mean())
          .with("axes", principal.axes())
          .with("variances", principal.variances())
          .with("deviations", deviations);
    }

    @Override
    public Units units(Units input) {
      return Units.ofRuns(principal.axes().numRows);
    }

    @Override
    public Loadings back(Loadings onOutputs) {
      DMatrixRMaj perDeviation =
          Dense.scaleRows(
              Dense.scaleColumns(principal.axes().copy(), deviations),
              k -> 1 / Math.sqrt(principal.variances()[k]));
      return onOutputs.map(weights -> Blas.times(weights, perDeviation));
    }
  }

  /** Provides {@code pca:N}. */
  public static final class Provider extends AbstractTransformProvider {
    public Provider() {
      super("pca", "pca:N keeps the N leading principal components", Pca::new, 20);
    }
  }
}
