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

  private final double[] origin;
  private final Vectors coordinates;
  private final Optional<DMatrixRMaj> basis;

  private Span(double[] origin, Vectors coordinates, Optional<DMatrixRMaj> basis) {
    this.origin = origin;
    this.coordinates = coordinates;
    this.basis = basis;
  }

  /** Keeps the features as the coordinates unless they outnumber the vectors. */
  public static Span of(Vectors vectors) {
    double[] origin = Moments.of(vectors).mean();
    Vectors centred = Moments.centred(vectors, origin);
    if (vectors.width() <= vectors.count()) {
      return new Span(origin, centred, Optional.empty());
    }
    // With F F' = U S U', the axes are S^-1/2 U' F and the coordinates U S^1/2.
    DMatrixRMaj matrix = centred.toMatrix();
    Eigen gram = Blas.eigen(Blas.gram(matrix, false)).above(PrincipalAxes.NOISE);
    if (gram.values().length == 0) {
      return ofIdentical(origin, vectors.count());
    }
    return new Span(
        origin,
        Vectors.of(CommonOps_DDRM.transpose(gram.scaled(Math::sqrt), null)),
        Optional.of(Blas.times(gram.scaled(value -> 1 / Math.sqrt(value)), matrix)));
  }

  /**
   * For users that need neither an exact centre nor principal axes, at a fifth of the cost. The
   * origin is the mean of a few vectors, and the coordinates are a Cholesky factor of F F'.
   */
  public static Span roughlyCentred(Vectors vectors) {
    double[] origin =
        Moments.of(vectors.select(Rows.thinned(Rows.all(vectors.count()), 64))).mean();
    Vectors centred = Moments.centred(vectors, origin);
    if (vectors.width() <= vectors.count()) {
      return new Span(origin, centred, Optional.empty());
    }
    Blas.Cholesky factor = Blas.cholesky(Blas.gram(centred.toMatrix(), false), PrincipalAxes.NOISE);
    if (factor.pivots().length == 0) {
      return ofIdentical(origin, vectors.count());
    }
    // The pivots' vectors are their coordinates times the axes.
    DMatrixRMaj axes =
        Blas.solveLower(Dense.rows(factor.rows(), factor.pivots()), centred.read(factor.pivots()));
    return new Span(origin, Vectors.of(factor.rows()), Optional.of(axes));
  }

  /** Identical vectors span nothing; one zero coordinate spares the learners a special case. */
  private static Span ofIdentical(double[] vector, int count) {
    return new Span(
        vector,
        Vectors.of(new DMatrixRMaj(count, 1)),
        Optional.of(new DMatrixRMaj(1, vector.length)));
  }

  /** A span, and its coordinates packed for a solver. The caller closes those. */
  public record Packed(Span span, PackedVectors coordinates) {}

  public Packed pack() {
    return new Packed(this, new PackedVectors(coordinates));
  }

  /** As {@link #pack()}, with the principal axes as the coordinates. */
  public Packed packPrincipal() {
    if (basis.isPresent()) {
      return pack();
    }
    Vectors sample = coordinates.select(Rows.thinned(Rows.all(coordinates.count()), MOST_SAMPLED));
    DMatrixRMaj axes = Blas.eigen(Dense.scatter(sample)).vectors();
    PackedVectors packed = new PackedVectors(coordinates, axes);
    return new Packed(
        new Span(origin, Dense.project(coordinates, axes), Optional.of(axes)), packed);
  }

  public Vectors coordinates() {
    return coordinates;
  }

  /** The vector that has some coordinates. */
  public double[] vectorAt(double[] place) {
    double[] vector = expand(Dense.asRow(place)).data;
    Dense.addScaled(vector, 1, origin);
    return vector;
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
