package org.retigraph.extractors.sift3d;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;
import org.retigraph.extractors.Feature;

/** A keypoint's right-handed axes: the eigenvectors of its structure tensor, strongest first. */
record Orientation(Vector3 first, Vector3 second, Vector3 third) {
  /** The weighting's sigma, as a multiple of the keypoint's. */
  private static final double SPREAD = 1.5;

  private static final double LEAST_SQUARED_GRADIENT = 1e-10;

  /** Eigenvalues closer than this leave the order of the axes to chance. */
  private static final double MOST_EIGENVALUE_RATIO = 0.9;

  /** An axis nearly at right angles to the mean gradient leaves its sign to chance. */
  private static final double LEAST_COSINE = 0.4;

  /** Empty where the gradients do not settle the axes. */
  static Optional<Orientation> of(Neighbourhood around) {
    DMatrixRMaj tensor = new DMatrixRMaj(3, 3);
    double[] sum = new double[3];
    double[] gradient = new double[3];
    around.forEach(
        SPREAD * around.centre().sigma(),
        3,
        (offset, g, weight) -> {
          gradient[0] = g.x();
          gradient[1] = g.y();
          gradient[2] = g.t();
          for (int i = 0; i < 3; i++) {
            sum[i] += weight * gradient[i];
            for (int j = 0; j < 3; j++) {
              tensor.data[3 * i + j] += weight * (gradient[i] * gradient[j]);
            }
          }
        });
    Vector3 mean = new Vector3(sum[0], sum[1], sum[2]);
    return mean.dot(mean) < LEAST_SQUARED_GRADIENT ? Optional.empty() : of(tensor, mean);
  }

  private static Optional<Orientation> of(DMatrixRMaj tensor, Vector3 mean) {
    EigenDecomposition_F64<DMatrixRMaj> eigen = DecompositionFactory_DDRM.eig(3, true, true);
    if (!eigen.decompose(tensor)) {
      return Optional.empty();
    }
    List<Integer> order =
        Stream.of(0, 1, 2)
            .sorted(Comparator.comparingDouble(i -> -eigen.getEigenvalue(i).real))
            .toList();
    Vector3[] axes = new Vector3[2];
    for (int i = 0; i < axes.length; i++) {
      double ratio =
          eigen.getEigenvalue(order.get(i + 1)).real / eigen.getEigenvalue(order.get(i)).real;
      double[] values = eigen.getEigenVector(order.get(i)).data;
      Vector3 axis = new Vector3(values[0], values[1], values[2]);
      double cosine = axis.dot(mean) / mean.length();
      if (!(Math.abs(ratio) <= MOST_EIGENVALUE_RATIO && Math.abs(cosine) >= LEAST_COSINE)) {
        return Optional.empty();
      }
      axes[i] = axis.times(Math.signum(cosine));
    }
    return Optional.of(new Orientation(axes[0], axes[1], axes[0].cross(axes[1])));
  }

  /** A vector of the movie, expressed in these axes. */
  Vector3 project(Vector3 vector) {
    return new Vector3(first.dot(vector), second.dot(vector), third.dot(vector));
  }

  List<Feature.Direction> directions() {
    return List.of(first.direction(), second.direction(), third.direction());
  }
}
