package org.retigraph.pipeline.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.Eigen;
import org.retigraph.model.linalg.SymmetricOperator;
import org.retigraph.model.tuning.Split;
import org.retigraph.model.tuning.Splitter;

class DecoderTest {
  private final SplittableRandom random = new SplittableRandom(1);

  @Test
  void lagsWrapRoundWithinEachStimulus() {
    Vectors counts = Vectors.of(new DMatrixRMaj(new double[] {0, 1, 2, 3, 4, 5, 6}));
    assertThat(
            new LaggedResponses(counts, new int[] {0, 4, 7}, 1)
                .vectors(new int[] {0, 3, 4})
                .toMatrix()
                .data)
        .containsExactly(1, 0, 3, 0, 3, 2, 5, 4, 6);
  }

  @Test
  void productsEqualThoseOfTheWholeMatrix() {
    DMatrixRMaj counts = Dense.gaussian(1500, 3, random);
    CommonOps_DDRM.add(counts, 1000);
    LaggedResponses responses =
        new LaggedResponses(Vectors.of(counts), new int[] {0, 700, 1500}, 2);
    int[] frames = IntStream.range(0, 1500).filter(t -> t % 100 < 90 || t > 1400).toArray();
    int[] some = IntStream.range(0, frames.length).filter(i -> i < 300 || i > 1100).toArray();
    try (LaggedDesign design = new LaggedDesign(responses, frames)) {
      DMatrixRMaj x = design.scaling().apply(responses.vectors(frames)).read(some);
      DMatrixRMaj b = Dense.gaussian(2, 15, random);
      DMatrixRMaj y = Dense.gaussian(some.length, 2, random);
      DMatrixRMaj scatter = Blas.gram(x, true);
      assertThat(design.project(b, some).data)
          .containsExactly(Blas.timesTransposed(x, b).data, within(1e-5));
      assertThat(design.combine(y, some).data)
          .containsExactly(Blas.transposedTimes(y, x).data, within(1e-4));
      assertThat(design.scatter(some).whole().data).containsExactly(scatter.data, within(1e-9));
      assertThat(design.meanEigenvalue(some))
          .isCloseTo(CommonOps_DDRM.trace(scatter) / 15, within(1e-9));
    }
  }

  /** There are 15 columns. */
  @ParameterizedTest
  @ValueSource(ints = {6, 30})
  void theScatterHasNoMoreEigenpairsThanRows(int rows) {
    LaggedResponses responses =
        new LaggedResponses(Vectors.of(Dense.gaussian(40, 3, random)), new int[] {0, 40}, 2);
    try (LaggedDesign design = new LaggedDesign(responses, Rows.all(40))) {
      SymmetricOperator scatter = design.scatter(Rows.all(rows));
      Eigen eigen = scatter.largest(15);
      assertThat(eigen.values()).hasSize(Math.min(rows, 15));
      assertThat(Blas.gram(eigen.scaled(Math::sqrt), true).data)
          .containsExactly(scatter.whole().data, within(1e-9));
    }
  }

  /** The slow twin solves the normal equations. */
  private static DMatrixRMaj solve(DMatrixRMaj x, DMatrixRMaj y, double penalty) {
    DMatrixRMaj normal = Blas.gram(x, true);
    CommonOps_DDRM.addEquals(
        normal,
        penalty * CommonOps_DDRM.trace(normal) / x.numCols,
        CommonOps_DDRM.identity(x.numCols));
    DMatrixRMaj weights = new DMatrixRMaj(x.numCols, 1);
    CommonOps_DDRM.solve(normal, Blas.transposedTimes(x, y), weights);
    return weights;
  }

  /** From a clean stimulus, which wants the weakest penalty, to one that wants a strong one. */
  @ParameterizedTest
  @ValueSource(doubles = {0.1, 1.5, 6})
  void choosesAndSolvesAsTryingEveryPenaltyExactlyDoes(double noise) {
    int[] all = Rows.all(600);
    LaggedResponses responses =
        new LaggedResponses(Vectors.of(Dense.gaussian(600, 33, random)), new int[] {0, 600}, 2);
    DMatrixRMaj filter = Dense.unitRows(Dense.gaussian(1, 165, random));
    DMatrixRMaj frames = Dense.project(responses.vectors(all), filter).toMatrix();
    CommonOps_DDRM.addEquals(frames, noise, Dense.gaussian(600, 1, random));
    Splitter inner = Splitter.blocked(2);
    Decoder decoder = Decoder.fit(responses, Vectors.of(frames), all, 1, inner);

    Vectors x = decoder.scaling().apply(responses.vectors(all));
    Vectors y = decoder.stimulus().coordinates(Vectors.of(frames));
    double[] errors = new double[Decoder.PENALTIES.size()];
    for (Split split : inner.split(Rows.asDoubles(all), 4)) {
      for (int k = 0; k < errors.length; k++) {
        DMatrixRMaj weights =
            solve(x.read(split.train()), y.read(split.train()), Decoder.PENALTIES.get(k));
        double[] error = Blas.times(x.read(split.test()), weights).data;
        Dense.addScaled(error, -1, y.read(split.test()).data);
        errors[k] += Dense.dot(error, error);
      }
    }
    double best = Decoder.PENALTIES.get(Rows.smallest(errors, 1)[0]);
    assertThat(decoder.weights().data)
        .containsExactly(solve(x.toMatrix(), y.toMatrix(), best).data, within(1e-4));
  }
}
