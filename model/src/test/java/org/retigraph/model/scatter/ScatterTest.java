package org.retigraph.model.scatter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.model.data.ClassWeights;
import org.retigraph.model.data.DataException;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Floats;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.SharedWork;
import org.retigraph.model.data.StoredVectors;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.SymmetricMatrix;
import org.retigraph.model.tuning.Split;
import org.retigraph.model.tuning.Splitter;

class ScatterTest {
  private final SplittableRandom random = new SplittableRandom(1);

  /** The slow twin: the weighted mean of {@code (f - origin)(f - origin)'}. */
  private static double[] covariance(
      Vectors vectors, double[] weights, int[] nodes, double[] origin) {
    DMatrixRMaj centred = Moments.centred(vectors, origin).read(nodes);
    double total = Arrays.stream(Rows.pick(weights, nodes)).sum();
    return Blas.transposedTimes(
            centred, Dense.scaleRows(centred.copy(), i -> weights[nodes[i]] / total))
        .data;
  }

  private static void assertSums(
      WeightedScatter sums, Vectors vectors, double[] weights, int[] nodes, double error) {
    double[] own = Rows.pick(weights, nodes);
    double total = Arrays.stream(own).sum();
    double[] mean =
        Arrays.stream(Dense.weightedSum(vectors.select(nodes), own)).map(x -> x / total).toArray();
    assertThat(sums.weight()).isCloseTo(total, within(1e-9));
    assertThat(sums.mean()).containsExactly(mean, within(1e-10));
    double[] difference = covariance(vectors, weights, nodes, mean);
    Dense.addScaled(difference, -1 / total, sums.scatter().toMatrix().data);
    assertThat(Arrays.stream(difference).map(Math::abs).max().orElseThrow()).isLessThan(error);
  }

  private static List<int[]> folds(int count) {
    return Splitter.blocked(1).split(Rows.asDoubles(Rows.all(count)), 3).stream()
        .map(Split::train)
        .toList();
  }

  /** The last shape is summed in single precision, in more than one go. */
  @ParameterizedTest
  @CsvSource({"13,3,1e-10", "700,5,1e-10", "15000,131,1e-6"})
  void eachSetGetsItsOwnSums(int count, int width, double error) {
    Vectors vectors = Vectors.of(Dense.gaussian(count, width, random));
    double[] weights = random.doubles(count).toArray();
    weights[count / 2] = 0;
    List<int[]> sets = folds(count);
    List<WeightedScatter> sums = SetScatters.of(vectors, weights, sets, new SharedWork());
    for (int k = 0; k < sets.size(); k++) {
      assertSums(sums.get(k), vectors, weights, sets.get(k), error);
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-30, 1e30})
  void singlePrecisionCopesWithAnyUnitALargeMeanAndAConstant(double unit) {
    DMatrixRMaj plain = Dense.gaussian(1000, 300, random);
    IntStream.range(0, 1000).forEach(node -> plain.set(node, 0, 0.1));
    double[] far = random.doubles(300, -1e4, 1e4).toArray();
    Vectors vectors =
        Vectors.of(plain).rescaled(far, random.doubles(300).map(unused -> unit).toArray());
    double[] ones = Vectors.ones(1000);
    SymmetricMatrix scatter = WeightedScatter.of(vectors, ones).scatter();
    assertThat(scatter.lower()[0]).isZero();
    assertThat(scatter.trace() / (1000 * unit * unit))
        .isCloseTo(Moments.of(Vectors.of(plain)).totalVariance(), within(1e-4));
  }

  @Test
  void aSumDoesNotHoldOnToItsPartsMatrices() {
    Vectors vectors = Vectors.of(Dense.gaussian(20, 3, random));
    ScatterSum sum = new ScatterSum();
    for (int[] half : List.of(Rows.all(10), IntStream.range(10, 20).toArray())) {
      WeightedScatter part = WeightedScatter.of(vectors.select(half), Vectors.ones(10));
      sum.add(part);
      Arrays.fill(part.scatter().lower(), Double.NaN);
    }
    assertSums(sum.total(), vectors, Vectors.ones(20), Rows.all(20), 1e-10);
  }

  private static StoredVectors stored(DMatrixRMaj matrix) {
    FloatBuffer values =
        ByteBuffer.allocateDirect(Float.BYTES * matrix.getNumElements())
            .order(ByteOrder.nativeOrder())
            .asFloatBuffer()
            .put(0, Floats.of(Vectors.of(matrix)));
    return StoredVectors.of(
        matrix.numRows, matrix.numCols, List.of(new StoredVectors.Block(0, values)));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.5, 1e-11})
  void anOuterFoldOwesNothingToHeldOutRowsOrToOtherFolds(double factor) {
    DMatrixRMaj features = Dense.gaussian(9000, 3, random);
    int[] train = IntStream.range(0, 9000).filter(row -> row < 2500 || row >= 3300).toArray();
    double[] weights = random.doubles(train.length).toArray();
    List<int[]> sets = folds(train.length);
    UnaryOperator<Vectors> fold =
        all -> all.rescaled(new double[] {1, -2, 0}, new double[] {2, factor, 0}).select(train);
    Vectors table = stored(features);
    SharedWork shared = new SharedWork();
    // Other labels, other rows and another table come first.
    SetScatters.of(fold.apply(stored(Dense.gaussian(9000, 3, random))), weights, sets, shared);
    SetScatters.of(table, Vectors.ones(9000), folds(9000), shared);
    SetScatters.of(table.select(Rows.all(train.length)), weights, sets, shared);
    List<WeightedScatter> sums = SetScatters.of(fold.apply(table), weights, sets, shared);

    Arrays.fill(features.data, 3 * 2500, 3 * 3300, 1e20);
    List<WeightedScatter> alone =
        SetScatters.of(fold.apply(stored(features)), weights, sets, new SharedWork());
    for (int k = 0; k < sets.size(); k++) {
      assertSums(sums.get(k), fold.apply(table), weights, sets.get(k), 1e-10);
      assertThat(sums.get(k).mean()).isEqualTo(alone.get(k).mean());
      assertThat(sums.get(k).scatter().lower()).isEqualTo(alone.get(k).scatter().lower());
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.4, 3})
  void eitherClassMayBeTheRarer(double power) {
    Vectors vectors = Vectors.of(Dense.gaussian(50, 4, random));
    double[] firing = random.doubles(50).map(p -> Math.pow(p, power)).toArray();
    FoldScatters scatters =
        FoldScatters.of(Examples.of(Nodes.of(vectors), new Labels(firing)), List.of());
    ClassScatters sums = scatters.byClass(firing).get(0);
    assertThat(sums.rarerFires()).isEqualTo(power > 1);

    Vectors coordinates = scatters.span().coordinates();
    ClassWeights balanced = ClassWeights.of(new Labels(firing), true);
    int[] all = Rows.all(50);
    double[] totals = IntStream.range(0, 50).mapToDouble(balanced::total).toArray();
    assertSums(sums.weighing(25, 25), coordinates, totals, all, 1e-10);

    double[] contrast = Dense.weightedSum(vectors, balanced.firing());
    Dense.addScaled(contrast, -1, Dense.weightedSum(vectors, balanced.silent()));
    assertThat(Dense.scaleRows(sums.contrast(), row -> 25).data)
        .containsExactly(contrast, within(1e-10));

    Moments moments = Moments.of(vectors);
    double[] change = covariance(vectors, firing, all, moments.mean());
    Dense.addScaled(change, -1, covariance(vectors, Vectors.ones(50), all, moments.mean()));
    assertThat(Dense.scaleRows(sums.change().toMatrix(), row -> moments.totalVariance()).data)
        .containsExactly(change, within(1e-10));
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 30})
  void featuresWhoseSquaresOverflowAreRefused(int width) {
    Vectors huge = Vectors.of(Dense.scaleRows(Dense.gaussian(10, width, random), row -> 1e200));
    Examples examples = Examples.of(Nodes.of(huge), new Labels(random.doubles(10).toArray()));
    assertThatThrownBy(() -> FoldScatters.of(examples, List.of()))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("too large");
  }
}
