package org.retigraph.model.linalg;

import java.util.Optional;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Vectors;

/**
 * Centred vectors in no more coordinates than there are vectors. An optimal metric has nothing
 * outside their span, so a learner loses nothing by working inside it.
 */
public final class Span {
  private final Vectors coordinates;
  private final Optional<DMatrixRMaj> basis;

  public Span(Vectors vectors) {
    Vectors centred = Moments.centred(vectors, Moments.of(vectors).mean());
    if (vectors.width() > vectors.count()) {
      DMatrixRMaj axes = PrincipalAxes.ofScatter(centred, vectors.count()).vectors();
      // Identical vectors span nothing; one zero coordinate spares the learners a special case.
      basis = Optional.of(axes.numRows > 0 ? axes : new DMatrixRMaj(1, vectors.width()));
      coordinates = Vectors.of(Blas.timesTransposed(centred.toMatrix(), basis.get()));
    } else {
      basis = Optional.empty();
      coordinates = centred;
    }
  }

  public Vectors coordinates() {
    return coordinates;
  }

  /** Rows of weights on the features, as weights on the coordinates. */
  public DMatrixRMaj reduce(DMatrixRMaj rows) {
    return basis.map(axes -> Blas.timesTransposed(rows, axes)).orElseGet(rows::copy);
  }

  /** Rows of weights on the coordinates, as weights on the features. */
  public DMatrixRMaj expand(DMatrixRMaj rows) {
    return basis.map(axes -> Blas.times(rows, axes)).orElseGet(rows::copy);
  }
}
