package org.retigraph.model.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;

class LinalgTest {
  @Property(seed = "1")
  void productsEqualEjmls(
      @ForAll @IntRange(min = 1, max = 9) int rows,
      @ForAll @IntRange(min = 1, max = 9) int inner,
      @ForAll @IntRange(min = 1, max = 9) int columns) {
    SplittableRandom random = new SplittableRandom(rows);
    DMatrixRMaj a = Dense.gaussian(rows, inner, random);
    DMatrixRMaj b = Dense.gaussian(inner, columns, random);
    DMatrixRMaj flippedA = CommonOps_DDRM.transpose(a, null);
    DMatrixRMaj flippedB = CommonOps_DDRM.transpose(b, null);
    double[] expected = CommonOps_DDRM.mult(a, b, null).data;
    assertThat(Blas.times(a, b).data).containsExactly(expected, within(1e-12));
    assertThat(Blas.timesTransposed(a, flippedB).data).containsExactly(expected, within(1e-12));
    assertThat(Blas.transposedTimes(flippedA, b).data).containsExactly(expected, within(1e-12));
    assertThat(Blas.gram(a, true).data)
        .containsExactly(Blas.times(flippedA, a).data, within(1e-12));
    assertThat(Blas.gram(a, false).data)
        .containsExactly(Blas.times(a, flippedA).data, within(1e-12));
    try (PackedVectors first = new PackedVectors(Vectors.of(a));
        PackedVectors second = new PackedVectors(Vectors.of(b))) {
      assertThat(first.project(flippedB).data).containsExactly(expected, within(1e-5));
      assertThat(second.combine(flippedA).data).containsExactly(expected, within(1e-5));
    }
  }

  @Property(seed = "2")
  void principalAxesAreSortedEigenvectorsOfTheCovariance(
      @ForAll @IntRange(min = 2, max = 25) int count,
      @ForAll @IntRange(min = 1, max = 25) int width,
      @ForAll @IntRange(min = 1, max = 30) int most) {
    Vectors vectors = Vectors.of(Dense.gaussian(count, width, new SplittableRandom(most)));
    PrincipalAxes principal = PrincipalAxes.of(vectors, most);
    assertThat(principal.variances()).hasSize(Math.min(most, Math.min(width, count - 1)));
    assertThat(Rows.sortedBy(Arrays.stream(principal.variances()).map(value -> -value).toArray()))
        .isSorted();
    DMatrixRMaj image =
        Blas.times(principal.axes(), Dense.scatter(Moments.centred(vectors, principal.mean())));
    assertThat(image.data)
        .containsExactly(
            Dense.scaleRows(principal.axes().copy(), k -> count * principal.variances()[k]).data,
            within(1e-8));
  }

  @Test
  void lanczosApproachesTheLargestEigenvalueFromBelow() {
    SplittableRandom random = new SplittableRandom(0);
    DMatrixRMaj matrix = Dense.scatter(Vectors.of(Dense.gaussian(40, 150, random)));
    SymmetricOperator operator =
        new SymmetricOperator() {
          @Override
          public int size() {
            return 150;
          }

          @Override
          public DMatrixRMaj apply(DMatrixRMaj rows) {
            return Blas.times(rows, matrix);
          }

          @Override
          public DMatrixRMaj whole() {
            return matrix;
          }
        };
    double exact = Blas.eigen(matrix).values()[0];
    assertThat(operator.largest(2).values()[0]).isCloseTo(exact, within(1e-9));
    assertThat(operator.estimateLargest(1, Dense.gaussian(4, 150, random), 8).values()[0])
        .isBetween(0.99 * exact, exact + 1e-9);
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-6, 1, 1e6})
  void lbfgsCrossesRosenbrocksValleyInAnyUnit(double unit) {
    Lbfgs.Result end =
        Lbfgs.minimise(
            (point, gradient) -> {
              double x = point[0] / unit;
              double bend = point[1] / unit - x * x;
              gradient[0] = (-2 * (1 - x) - 400 * x * bend) / unit;
              gradient[1] = 200 * bend / unit;
              return 1 + (1 - x) * (1 - x) + 100 * bend * bend;
            },
            new double[] {-1.2 * unit, unit},
            100,
            0);
    assertThat(end.x()).containsExactly(new double[] {unit, unit}, within(1e-5 * unit));
  }

  @ParameterizedTest
  @CsvSource({"3,7", "9,4", "1100,5"})
  void principalCoordinatesArePackedAsDoublePrecisionGivesThem(int count, int width) {
    Vectors vectors = Vectors.of(Dense.gaussian(count, width, new SplittableRandom(count)));
    Span.Packed packed = Span.of(vectors).packPrincipal();
    try (PackedVectors coordinates = packed.coordinates()) {
      DMatrixRMaj identity = CommonOps_DDRM.identity(coordinates.width());
      Vectors slow =
          Dense.project(
              Moments.centred(vectors, Moments.of(vectors).mean()), packed.span().expand(identity));
      assertThat(coordinates.project(identity).data)
          .containsExactly(slow.toMatrix().data, within(1e-5));
      assertThat(coordinates.variances())
          .containsExactly(PrincipalAxes.of(vectors, width).variances(), within(1e-5));
    }
  }

  @ParameterizedTest
  @CsvSource({"9,20,9", "9,20,3", "9,20,0", "9,4,4"})
  void aRoughlyCentredSpanKeepsVectorsAndDistances(int count, int width, int rank) {
    SplittableRandom random = new SplittableRandom(rank);
    DMatrixRMaj vectors =
        Blas.times(Dense.gaussian(count, rank, random), Dense.gaussian(rank, width, random));
    CommonOps_DDRM.add(vectors, 3);
    Span span = Span.roughlyCentred(Vectors.of(vectors));
    DMatrixRMaj places = span.coordinates().toMatrix();
    assertThat(places.numCols).isEqualTo(Math.max(1, Math.min(rank, count - 1)));
    for (int i = 0; i < count; i++) {
      assertThat(span.vectorAt(Dense.row(places, i)))
          .containsExactly(Dense.row(vectors, i), within(1e-9));
      assertThat(Dense.squaredDistance(places, 0, places, i))
          .isCloseTo(Dense.squaredDistance(vectors, 0, vectors, i), within(1e-9));
    }
  }

  /** The larger size is solved by Lanczos. */
  @ParameterizedTest
  @ValueSource(ints = {7, 131})
  void choleskyWhiteningFindsTheDirectionsThatPrincipalAxesGive(int size) {
    SplittableRandom random = new SplittableRandom(size);
    SymmetricMatrix scatter = SymmetricMatrix.zero(size);
    OuterProducts.add(Vectors.of(Dense.gaussian(2 * size, size, random)), 1, scatter);
    SymmetricMatrix change = SymmetricMatrix.zero(size);
    for (double weight : new double[] {3, 1, -2}) {
      change.addOuter(weight, Dense.gaussian(1, size, random).data);
    }
    DMatrixRMaj across = Dense.gaussian(1, size, random);
    Eigen found = new CholeskyWhitening(scatter, 3e-4).eigen(change, across, random);

    DMatrixRMaj whitening =
        Blas.eigen(scatter.toMatrix())
            .scaled(value -> 1 / Math.sqrt(value / scatter.trace() + 3e-4));
    DMatrixRMaj taken = Dense.unitRows(Blas.timesTransposed(across, whitening));
    DMatrixRMaj free = Blas.times(Dense.outside(CommonOps_DDRM.identity(size), taken), whitening);
    Eigen slow = Blas.eigen(Blas.timesTransposed(change.times(free), free));
    DMatrixRMaj directions = Blas.times(slow.vectors(), free);
    for (int[] pair : new int[][] {{0, 0}, {found.values().length - 1, size - 1}}) {
      assertThat(found.values()[pair[0]] / slow.values()[pair[1]]).isCloseTo(1, within(1e-5));
      assertThat(
              Math.abs(
                  Dense.correlation(
                      Dense.row(found.vectors(), pair[0]), Dense.row(directions, pair[1]))))
          .isCloseTo(1, within(1e-8));
    }
    assertThatThrownBy(() -> new CholeskyWhitening(scatter, 1e-5))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Property(seed = "3")
  void decayEqualsTheExponential(@ForAll long seed) {
    double[] x = new SplittableRandom(seed).doubles(301, -30, 9).map(Math::exp).toArray();
    double[] fast = Decay.inPlace(x.clone());
    for (int i = 0; i < x.length; i++) {
      assertThat(fast[i])
          .isCloseTo(Math.exp(-x[i]), within(x[i] <= 50 ? 1e-12 * Math.exp(-x[i]) : 1e-30));
    }
  }

  @Test
  void decayIsExactAtBothEnds() {
    assertThat(Decay.inPlace(new double[] {0, 1e300, Double.POSITIVE_INFINITY}))
        .containsExactly(1, 0, 0);
  }
}
