package org.retigraph.model.rate.atlas;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.model.linalg.Dense;

class GaussianFitTest {
  private static final Display SCREEN =
      new Display(60, 80, true, true, List.of(""), new int[] {0, 1}, Optional.empty());

  /** An ellipse of 5 by 3 pixels whose long axis points 30 degrees below the right. */
  private static double ellipse(int row, int column) {
    double angle = Math.toRadians(30);
    double along = (column - 41.3) * Math.cos(angle) + (row - 27.6) * Math.sin(angle);
    double across = (row - 27.6) * Math.cos(angle) - (column - 41.3) * Math.sin(angle);
    return Math.exp(-along * along / 50 - across * across / 18);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 4})
  void placesAndSizesAreInTheMoviesPixelsHoweverItIsBinned(int side) {
    Patch patch = new Patch(8 / side, 20 / side, 40 / side, 44 / side, side, side);
    double[] map = new double[patch.places()];
    for (int row = 0; row < 40; row++) {
      for (int column = 0; column < 44; column++) {
        map[row / side * patch.columns() + column / side] += ellipse(8 + row, 20 + column);
      }
    }
    Centre centre = new GaussianFit(map, patch, SCREEN).centre().orElseThrow();
    assertThat(centre.row().orElseThrow()).isCloseTo(27.6, within(0.05));
    assertThat(centre.column().orElseThrow()).isCloseTo(41.3, within(0.05));
    assertThat(centre.sigmaMajor()).isCloseTo(5, within(0.1));
    assertThat(centre.sigmaMinor().orElseThrow()).isCloseTo(3, within(0.1));
    assertThat(centre.angle().orElseThrow()).isCloseTo(30, within(1.0));
  }

  @Test
  void noiseAndAnEvenMapHaveNoCentre() {
    Patch patch = new Patch(0, 0, 9, 9, 1, 1);
    double[] map = Dense.gaussian(9, 9, new SplittableRandom(0)).data;
    assertThat(new GaussianFit(map, patch, SCREEN).centre()).isEmpty();
    Arrays.fill(map, 1);
    assertThat(new GaussianFit(map, patch, SCREEN).centre()).isEmpty();
  }
}
