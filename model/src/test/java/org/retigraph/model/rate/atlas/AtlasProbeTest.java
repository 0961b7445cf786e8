package org.retigraph.model.rate.atlas;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.retigraph.model.rate.FeatureLayout;
import org.retigraph.model.rate.RateExamples;
import org.retigraph.model.rate.RateModel;
import org.retigraph.model.rate.Recording;
import org.retigraph.model.rate.fit.LinearProvider;

class AtlasProbeTest {
  private static final RateExamples EXAMPLES = offCellAt(2, 4).examples();
  private static final RateModel MODEL =
      new LinearProvider()
          .create(new LinearProvider().defaults())
          .train(EXAMPLES, 0, done -> {})
          .model();

  private static Recording offCellAt(double row, double column) {
    SplittableRandom random = new SplittableRandom(1);
    float[][] movie = Recording.noise(6000, 6 * 7, random);
    double[] field = Arrays.stream(Recording.field(6, 7, row, column, 0.9)).map(w -> -w).toArray();
    double[] rates = Recording.rectified(Recording.drive(movie, field));
    return Recording.of(movie, FeatureLayout.pixels(1, 6, 7), random, rates);
  }

  @Test
  void aModelFittedOnArraysGivesItsCellsField() {
    CellProfile cell =
        AtlasProbe.measure(MODEL, EXAMPLES, Tiling.pixels(6, 7), own -> true).cells().get(0);
    Centre centre = cell.centre().orElseThrow();
    assertThat(centre.row().orElseThrow()).isCloseTo(2, within(0.2));
    assertThat(centre.column().orElseThrow()).isCloseTo(4, within(0.2));
    assertThat(centre.sigma()).isCloseTo(0.9, within(0.2));
    assertThat(cell.field().orElseThrow().polarity()).isEqualTo(Polarity.OFF);
  }

  @Test
  void aTilingMustHaveTheModelsFeaturesAndNoHoles() {
    assertThatThrownBy(() -> AtlasProbe.measure(MODEL, EXAMPLES, Tiling.pixels(6, 6), own -> true))
        .hasMessage("the model takes 42 features, but the tiling has 36");
    List<Tiling.Tile> holed = Tiling.pixels(6, 7).tiles().subList(1, 42);
    assertThatThrownBy(() -> new Tiling(holed, Optional.empty())).hasMessageContaining("once");
  }
}
