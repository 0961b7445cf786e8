package org.retigraph.model.linalg;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Vectors;

/**
 * The directions in which vectors vary, from the most variance down.
 *
 * @param axes orthonormal rows; directions with no variance are left out
 */
public record PrincipalAxes(double[] mean, DMatrixRMaj axes, double[] variances) {
  /** Variance below this share of the largest is rounding noise. */
  static final double NOISE = 1e-12;

  public static PrincipalAxes of(Vectors vectors, int most) {
    double[] mean = Moments.of(vectors).mean();
    Eigen eigen = ofScatter(Moments.centred(vectors, mean), most);
    return new PrincipalAxes(
        mean,
        eigen.vectors(),
        Arrays.stream(eigen.values()).map(value -> value / vectors.count()).toArray());
  }

  /** The eigenpairs of F'F above 0, found from F F' when that is the smaller. */
  public static Eigen ofScatter(Vectors vectors, int most) {
    if (vectors.width() <= vectors.count()) {
      return Blas.largest(Dense.scatter(vectors), most).above(NOISE);
    }
    DMatrixRMaj matrix = vectors.toMatrix();
    Eigen gram = Blas.largest(Blas.gram(matrix, false), most).above(NOISE);
    return new Eigen(gram.values(), Blas.times(gram.scaled(value -> 1 / Math.sqrt(value)), matrix));
  }

  /** A view of vectors as coordinates along the axes. */
  public Vectors coordinates(Vectors vectors) {
    return Dense.project(Moments.centred(vectors, mean), axes);
  }
}
