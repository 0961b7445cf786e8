package org.retigraph.pipeline.stage.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.retigraph.extractors.FrameSize;
import org.retigraph.model.data.Rows;
import org.retigraph.model.rate.atlas.Centre;
import org.retigraph.model.rate.atlas.Display;
import org.retigraph.model.rate.atlas.Patch;
import org.retigraph.model.rate.atlas.SpaceTimeImage;

class FieldMapTest {
  @Test
  void anAtlasImageOfBarsKeepsItsPlacesSignAndUnevenLags() {
    Display bars =
        new Display(6, 20, false, true, List.of(""), new int[] {0, 1, 3, 7}, Optional.empty());
    List<byte[]> images = List.of(new byte[] {0, 0}, new byte[] {127, 0}, new byte[] {0, -64});
    SpaceTimeImage image =
        new SpaceTimeImage(new Patch(0, 3, 1, 2, 6, 2), images, Rows.all(3), new float[1][3]);
    FieldMap map = FieldMap.of(image, bars, FieldMap.Kind.FILTER, -1);

    assertThat(map.rows()[0]).isNaN();
    assertThat(map.columns()).containsExactly(6.5, 8.5);
    assertThat(map.peak()).isEqualTo(new FieldMap.Peak(1, 0, -1));
    assertThat(IntStream.rangeClosed(0, map.lastFrame()).map(map::nearestLag))
        .containsExactly(0, 1, 1, 2, 2, 2, 2);
    assertThat(map.centre()).isEmpty();
  }

  @Test
  void aTriggeredAverageIsMeasuredByItsGaussianInTheMoviesPixels() {
    // Each place is the mean of 2 x 2 pixels, which adds a quarter to the variance.
    float[] values = new float[16 * 16];
    for (int at = 0; at < values.length; at++) {
      double y = 2 * Math.floorDiv(at, 16) + 0.5 - 19;
      double x = 2 * (at % 16) + 0.5 - 12;
      values[at] = (float) -Math.exp(-y * y / (2 * 4.25) - x * x / (2 * 9.25));
    }
    FrameSize size = new FrameSize(32, 32);
    Centre centre =
        new TriggeredAverage(size, new FrameSize(16, 16), List.of(""), new int[1], values, 0)
            .map()
            .centre()
            .orElseThrow();

    assertThat(centre.row().orElseThrow()).isCloseTo(19, within(0.02));
    assertThat(centre.column().orElseThrow()).isCloseTo(12, within(0.02));
    assertThat(centre.sigmaMajor()).isCloseTo(3, within(0.05));
    assertThat(centre.sigmaMinor().orElseThrow()).isCloseTo(2, within(0.05));
  }
}
