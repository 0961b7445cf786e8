package org.retigraph.model.transform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.ServiceLoader;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Dense;

class TransformTest {
  private static final int[] TRAINING = IntStream.range(5, 25).toArray();
  private static final Units UNITS =
      new Units(new int[7], new Edges(new int[] {0, 1, 2, 5}, new int[] {1, 2, 3, 6}));

  static Stream<Transform> all() {
    return ServiceLoader.load(TransformProvider.class).stream()
        .map(ServiceLoader.Provider::get)
        .map(
            provider ->
                provider.create(
                    provider.description().startsWith(provider.name() + ":")
                        ? OptionalInt.of(3)
                        : OptionalInt.empty()));
  }

  private static DMatrixRMaj timeline() {
    DMatrixRMaj timeline = Dense.gaussian(40, 7, new SplittableRandom(0));
    IntStream.range(0, 40).forEach(row -> timeline.set(row, 4, 0.1));
    return timeline;
  }

  private static Vectors run(Transform transform, DMatrixRMaj timeline, Units units) {
    return new TransformChain(List.of(transform))
        .fit(List.of(Vectors.of(timeline)), TRAINING, units)
        .apply(List.of(Vectors.of(timeline)));
  }

  @ParameterizedTest
  @MethodSource("all")
  void aRowDependsOnlyOnTrainingRowsAndThoseWithinReach(Transform transform) {
    DMatrixRMaj changed = timeline();
    IntStream.range(25, 40)
        .filter(row -> row > 33 || row < 33 - transform.reach())
        .forEach(row -> changed.set(row, 0, 99));
    int[] row = {33};
    assertThat(run(transform, changed, UNITS).read(row).data)
        .isEqualTo(run(transform, timeline(), UNITS).read(row).data);
  }

  @ParameterizedTest
  @MethodSource("all")
  void isFiniteRestorableAndKnowsItsColumns(Transform transform) {
    Vectors timeline = Vectors.of(timeline());
    FittedTransform fitted = transform.fit(timeline.select(TRAINING), UNITS);
    DMatrixRMaj result = fitted.apply(timeline).toMatrix();
    assertThat(Arrays.stream(result.data).boxed()).allMatch(Double::isFinite);
    assertThat(transform.restore(fitted.state()).apply(timeline).toMatrix().data)
        .isEqualTo(result.data);
    assertThat(fitted.units(UNITS).groups()).hasSize(result.numCols);
    assertThat(fitted.back(new Loadings(List.of(new DMatrixRMaj(2, result.numCols)), true)).byLag())
        .allMatch(weights -> weights.numRows == 2 && weights.numCols == 7);
    assertThat(run(transform, new DMatrixRMaj(40, 7), UNITS).toMatrix().data).containsOnly(0);
  }

  @Test
  void theFloorStaysWithinAUnitAndATableHasNone() {
    DMatrixRMaj timeline =
        Dense.scaleColumns(timeline(), new double[] {1, 1, 1e6, 1e6, 1, 1e-6, 1e-6});
    double[] own = Moments.of(Vectors.of(timeline).select(TRAINING)).deviation();
    assertThat(
            Moments.of(run(new Standardise(), timeline, Units.allDifferent(7)).select(TRAINING))
                .deviation())
        .containsExactly(new double[] {1, 1, 1, 1, 0, 1, 1}, within(1e-9));
    assertThat(
            Moments.of(run(new Standardise(), timeline, Units.ofRuns(2, 5)).select(TRAINING))
                .deviation()[0])
        .isCloseTo(own[0] / (own[0] + 0.05 * (own[0] + own[1]) / 2), within(1e-9));
  }

  @Test
  void eachComputesWhatItsNameSays() {
    DMatrixRMaj x = timeline();
    int[] row = {30};
    assertThat(run(new Stride(3), x, UNITS).read(row).data)
        .containsExactly(x.get(30, 0), x.get(30, 3), x.get(30, 6));
    assertThat(run(new Change(5), x, UNITS).read(row).get(2))
        .isEqualTo(Math.abs(x.get(30, 2) - x.get(25, 2)));
    assertThat(run(new Lags(3), x, UNITS).read(row).data)
        .isEqualTo(Dense.rows(x, new int[] {30, 29, 28}).data);
    assertThat(Dense.squaredLengths(run(new Normalise(), x, UNITS).read(row))[0])
        .isCloseTo(1, within(1e-12));
    assertThat(run(new Log(), x, UNITS).read(row).get(4)).isCloseTo(Math.log(101), within(1e-9));
  }

  @Test
  void loadingsComeBackThroughLinearStepsExactly() {
    Vectors timeline = Vectors.of(timeline());
    int[] all = Rows.all(40);
    TransformChain.Fitted chain =
        new TransformChain(List.of(new Standardise(), new Lags(2), new Stride(3), new Pca(3)))
            .fit(List.of(timeline), all, UNITS);
    Vectors output = chain.apply(List.of(timeline));
    DMatrixRMaj direction = DMatrixRMaj.wrap(1, 3, new double[] {1, -2, 0.5});
    Loadings loadings = chain.back(Loadings.of(direction, Moments.of(output).deviation()));
    Vectors scaled = new Standardise().fit(timeline, Units.allDifferent(7)).apply(timeline);
    double rebuilt =
        Dense.dot(loadings.byLag().get(0).data, scaled.read(new int[] {9}).data)
            + Dense.dot(loadings.byLag().get(1).data, scaled.read(new int[] {8}).data);
    assertThat(rebuilt)
        .isCloseTo(Dense.dot(direction.data, output.read(new int[] {9}).data), within(1e-9));
  }

  @Test
  void diffusionAveragesOverNeighboursAgainAndAgain() {
    DMatrixRMaj spot = new DMatrixRMaj(40, 7);
    spot.set(0, 0, 18);
    assertThat(run(new Diffuse(2), spot, UNITS).read(new int[] {0}).data)
        .containsExactly(
            new double[] {18, 0, 0, 0, 0, 0, 0, 9, 6, 0, 0, 0, 0, 0, 7.5, 5, 2, 0, 0, 0, 0},
            within(1e-12));
    assertThatThrownBy(() -> run(new Diffuse(2), spot, Units.ofRuns(7)))
        .hasMessageContaining("on a grid");
  }

  @Test
  void weightsOnDiffusionsGiveTheSameScoresAsThoseTakenBack() {
    Vectors timeline = Vectors.of(Dense.gaussian(40, 7, new SplittableRandom(0)));
    FittedTransform fitted = new Diffuse(2).fit(timeline, UNITS);
    Vectors diffused = fitted.apply(timeline);
    DMatrixRMaj weights = Dense.gaussian(2, 21, new SplittableRandom(1));
    DMatrixRMaj back =
        fitted.back(Loadings.of(weights, Moments.of(diffused).deviation())).byLag().get(0);
    Dense.scaleColumns(
        back, Arrays.stream(Moments.of(timeline).deviation()).map(own -> 1 / own).toArray());
    assertThat(Dense.project(timeline, back).toMatrix().data)
        .containsExactly(Dense.project(diffused, weights).toMatrix().data, within(1e-10));
  }
}
