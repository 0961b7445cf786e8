package org.retigraph.model.rate.atlas;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.retigraph.model.data.Floats;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Dense;

/** On a screen of 18 x 18 pixels, of which a window reads the 7 x 7 from row and column 5. */
class ShownPatternsTest {
  private static final int SIDE = 18;
  private static final Patch PATCH = new Patch(5, 5, 7, 7, 1, 1);
  private static final CellWindow WINDOW =
      new CellWindow(
          new Display(SIDE, SIDE, true, true, List.of(""), new int[] {0, 1}, Optional.empty()),
          PATCH,
          Rows.all(PATCH.places()),
          new int[PATCH.places()]);

  private final SplittableRandom random = new SplittableRandom(0);

  private ShownPatterns checks(int size) {
    int[] frames = Rows.all(1000);
    float[][] checks = Floats.rows(Dense.gaussian(SIDE * SIDE, frames.length, random));
    Map<ShownPatterns.Square, Integer> inputs = new LinkedHashMap<>();
    for (int at = 0; at < checks.length; at++) {
      inputs.put(
          new ShownPatterns.Square(at / SIDE, at % SIDE),
          at / SIDE / size * SIDE + at % SIDE / size);
    }
    return new ShownPatterns(inputs, new FrameSample(frames, checks, frames));
  }

  private static Centre round(double sigma) {
    return new Centre(
        Optional.of(8.0), Optional.of(8.0), sigma, Optional.of(sigma), Optional.of(0.0), 1);
  }

  @Test
  void eachPixelGetsTheMeanWeightOfItsCheck() {
    double[] map = Dense.gaussian(1, PATCH.places(), random).data;
    int[] checkOf =
        IntStream.range(0, map.length)
            .map(at -> (5 + at / 7) / 3 * SIDE + (5 + at % 7) / 3)
            .toArray();
    double[] sums = new double[SIDE * SIDE];
    IntStream.range(0, map.length).forEach(at -> sums[checkOf[at]] += map[at]);
    assertThat(checks(3).partOf(map, PATCH))
        .containsExactly(
            Arrays.stream(checkOf).mapToDouble(check -> sums[check] / 9).toArray(), within(0.01));
    assertThat(checks(1).partOf(map, PATCH)).isEqualTo(map);
  }

  @Test
  void aFieldIsCutOffIfItReachesBeyondTheChecksThatItsWindowTouches() {
    assertThat(WINDOW.cutsOff(round(1.7), checks(1))).isFalse();
    assertThat(WINDOW.cutsOff(round(2.2), checks(1))).isTrue();
    assertThat(WINDOW.cutsOff(round(2.2), checks(3))).isFalse();
    assertThat(WINDOW.cutsOff(round(3.5), checks(3))).isTrue();
  }
}
