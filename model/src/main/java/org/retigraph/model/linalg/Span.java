package org.retigraph.model.linalg;

import java.util.Optional;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;

/**
 * Centred vectors in no more coordinates than there are vectors. An optimal metric has nothing
 * outside their span, so a learner loses nothing by working inside it.
 */
public final class Span {
  /** This many vectors show the principal axes well enough. */
  private static final int MOST_SAMPLED = 4096;

  private final Vectors coordinates;
  private final Optional<DMatrixRMaj> basis;

  /** Keeps the features as the coordinates unless they outnumber the vectors. */
  public Span(Vectors vectors) {
    this(vectors, false);
  }

  /** Takes the principal axes as the coordinates. */
  public static Span principal(Vectors vectors) {
    return new Span(vectors, true);
  }

  private Span(Vectors vectors, boolean rotate) {
    Vectors centred = Moments.centred(vectors, Moments.of(vectors).mean());
    if (vectors.width() > vectors.count()) {
      // With F F' = U S U', the axes are S^-1/2 U' F and the coordinates U S^1/2.
      DMatrixRMaj matrix = centred.toMatrix();
      Eigen gram = Blas.eigen(Blas.gram(matrix, false)).above(PrincipalAxes.NOISE);
      // Identical vectors span nothing; one zero coordinate spares the learners a special case.
      boolean flat = gram.values().length == 0;
      basis =
          Optional.of(
              flat
                  ? new DMatrixRMaj(1, vectors.width())
                  : Blas.times(gram.scaled(value -> 1 / Math.sqrt(value)), matrix));
      coordinates =
          Vectors.of(
              flat
                  ? new DMatrixRMaj(vectors.count(), 1)
                  : CommonOps_DDRM.transpose(gram.scaled(Math::sqrt), null));
    } else {
      basis =
          Optional.of(centred)
              .filter(unused -> rotate)
              .map(
                  all ->
                      Blas.eigen(
                              Dense.scatter(
                                  all.select(Rows.thinned(Rows.all(all.count()), MOST_SAMPLED))))
                          .vectors());
      coordinates = basis.map(axes -> Dense.project(centred, axes)).orElse(centred);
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
